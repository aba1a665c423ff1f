name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.os }}, ${{ matrix.edition }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
        edition: [standard, contextual]
        include:
          - {os: ubuntu-22.04, folder: wvexplorer, program: wvexplorer/wvexplorer}
          - {os: windows-latest, program: wvexplorer/wvexplorer-cli.exe}
          - {os: macos-latest, folder: wvexplorer.app, program: wvexplorer.app/Contents/MacOS/wvexplorer}
    defaults:
      run:
        shell: bash
    env:
      NAME: wvexplorer-${{ matrix.os }}-${{ matrix.edition }}
      PROGRAM: dist/${{ matrix.program }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install Qt's libraries
        if: runner.os == 'Linux'
        run: sudo "$(command -v python)" -B -m wvexplorer.base.system_libraries
      - name: Install the CPU build of PyTorch
        if: runner.os == 'Linux' && matrix.edition == 'contextual'
        env:
          INDEX: ${{ vars.TORCH_CPU_INDEX }}
        run: |
          python -m venv .venv
          .venv/bin/python -m pip install torch --index-url "${INDEX:?Set this variable as docs/install.md says: TORCH_CPU_INDEX}"
      - name: Build
        run: python packaging/launch.py --bundle ${{ matrix.edition == 'contextual' && '--contextual' || '' }}
      - name: Train, ask and draw with the bundle
        run: |
          "$PROGRAM" train docs -o manual.bin
          "$PROGRAM" neighbours manual.bin words
          "$PROGRAM" map manual.bin --method tsne -o map.pdf
      - name: Read with an encoder
        if: matrix.edition == 'contextual'
        run: '"$PROGRAM" senses docs words --encoder distilbert/distilbert-base-uncased --download'
      - name: Pack, keeping links and permissions
        if: runner.os != 'Windows'  # which has neither, and opens the artifact's own zip with a double click
        run: tar -C dist -czf "$NAME.tar.gz" ${{ matrix.folder }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ runner.os == 'Windows' && 'dist/wvexplorer' || format('{0}.tar.gz', env.NAME) }}
          include-hidden-files: true
          if-no-files-found: error
