# Builds and tests on each system. Publishing a release attaches the packages to it.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      # conda-forge's GCC 16, on Debian's own headers and libraries.
      CXX: x86_64-conda-linux-gnu-g++ --sysroot=/
    defaults:
      run:
        shell: bash -leo pipefail {0}
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git libc6-dev
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tools
          create-args: --channel conda-forge cmake=4.4 gxx_impl_linux-64=16 nodejs=26
      - run: git config --global --add safe.directory '*'
      - run: scripts/test
      - run: scripts/test-install
      - run: cpack --config build/release/CPackConfig.cmake -B packages
      - uses: actions/upload-artifact@v7
        with: {name: package-linux, path: packages/*.deb, if-no-files-found: error}

  windows:
    runs-on: windows-latest
    env:
      CI: "false" # Newer libraries than Debian's may warn.
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v7
      - uses: msys2/setup-msys2@v2
        with: {msystem: UCRT64, update: true}
      - run: scripts/test
      - run: cpack --config build/release/CPackConfig.cmake -B packages
      - name: Run the unpacked zip without MSYS2
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Expand-Archive (Get-Item packages/*.zip) $env:RUNNER_TEMP/unpacked
          Set-Location $env:RUNNER_TEMP/unpacked/*
          $env:PATH = "$env:SystemRoot\System32"
          ./tilewright render examples/cave -o pictures
          ./tilewright play examples/cave/Maps/cave.bin --frames 10
          ./tilewright edit examples/cave --screenshot editor.png
      - uses: actions/upload-artifact@v7
        with: {name: package-windows, path: packages/*.zip, if-no-files-found: error}

  # Homebrew has no stb, so macOS gets the one header from here.
  stb:
    runs-on: ubuntu-latest
    steps:
      - run: sudo apt-get update && sudo apt-get install -y libstb-dev
      - uses: actions/upload-artifact@v7
        with: {name: stb, path: /usr/include/stb/stb_image.h}

  macos:
    needs: stb
    runs-on: macos-latest
    env:
      CI: "false"
      CXX: /opt/homebrew/opt/llvm/bin/clang++
      CMAKE_INCLUDE_PATH: ${{ github.workspace }}/build/stb
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with: {name: stb, path: build/stb}
      - run: brew bundle --file packaging/Brewfile
      - run: scripts/test
      - run: cpack --config build/release/CPackConfig.cmake -B packages
      - uses: actions/upload-artifact@v7
        with: {name: package-macos, path: packages/*.tar.gz, if-no-files-found: error}

  release:
    if: github.event_name == 'release'
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: {pattern: package-*, path: packages, merge-multiple: true}
      - run: gh release upload "$TAG" packages/* --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
