"""The Report page."""

TABS: tuple[tuple[str, str, str], ...] = (("report", "Report", "report.report:ReportPanel"),)
