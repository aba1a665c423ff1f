"""Writing stores, from documents or from other stores."""
