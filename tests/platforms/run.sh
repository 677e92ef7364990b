#!/usr/bin/env bash
# Cross-compiles bracescan and runs it under Wine or qemu-user. See docs/platforms.md.
# Usage, after `python setup.py build_ext --inplace`: tests/platforms/run.sh windows|aarch64 [PYTEST_ARGUMENT...]
set -euo pipefail
cd "$(dirname "$0")/../.."
target=${1:?expected a target: windows or aarch64}
shift
prefix=${BRACESCAN_CROSS_DIRECTORY:-$PWD/build/platforms}/$target

case $target in
windows)
  conda_arguments=(--platform win-64)
  pip_arguments=(--platform win_amd64 colorama)
  site_packages=$prefix/Lib/site-packages
  compiler=x86_64-w64-mingw32-gcc
  # GCC does not align the Windows stack for AVX2.
  compile_flags=(-I"$prefix/include" "-Wa,-muse-unaligned-vector-move")
  link_flags=("$prefix/python$(tr -d . <.python-version).dll" -lntdll -static-libgcc)
  suffix=pyd
  export WINEPREFIX=$prefix-wine WINEDEBUG=-all
  # Python rejects the handles that Wine creates for regular files, so each standard stream is a pipe.
  run_python() { { : | wine "$prefix/python.exe" "$@" 2>&1 >&3 | cat >&2; } 3>&1 | cat; }
  ;;
aarch64)
  conda_arguments=(--platform linux-aarch64)
  pip_arguments=(--platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64)
  site_packages=$prefix/lib/python$(cat .python-version)/site-packages
  compiler=aarch64-linux-gnu-gcc
  compile_flags=(-I"$prefix/include/python$(cat .python-version)" -fPIC)
  link_flags=(-lm)
  suffix=so
  run_python() { "$prefix/bin/python-qemu" "$@"; }
  ;;
*)
  echo "unknown target $target: expected windows or aarch64" >&2
  exit 2
  ;;
esac

install_python() {
  micromamba create -qy -p "$prefix" -c conda-forge "${conda_arguments[@]}" "python=$(cat .python-version)"
  python -c 'import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")' \
    <pyproject.toml >"$prefix/requirements.txt"
  python -m pip install -q --no-compile --only-binary :all: --target "$site_packages" "${pip_arguments[@]}" \
    -r "$prefix/requirements.txt" pytest
  if [[ $target == windows ]]; then
    wine winecfg -v win10
  else
    # As argv[0], the wrapper becomes sys.executable, so subprocesses run under qemu too.
    printf '#!/bin/sh\nexec qemu-aarch64 -L /usr/aarch64-linux-gnu -0 "$0" "%s" "$@"\n' "$prefix/bin/python" \
      >"$prefix/bin/python-qemu"
    chmod +x "$prefix/bin/python-qemu"
  fi
}

# Compiles the C file that the native build generated for the module $1, such as lexer/lexer.
compile_module() {
  local stage=build/cython/bracescan/_native output=$site_packages/bracescan/_native/$1
  mkdir -p "$(dirname "$output")"
  $(command -v ccache) "$compiler" -c "${BRACESCAN_CFLAGS:--O2}" -fwrapv -DNDEBUG "${compile_flags[@]}" \
    -I$stage/lexer -I$stage/filesystem "$stage/$1.c" -o "$output.o"
  "$compiler" -shared "$output.o" "${link_flags[@]}" -o "$output.$suffix"
}

install_bracescan() {
  rm -rf "$site_packages/bracescan"
  tar -C src -c --exclude '*.so' --exclude '_native/*.bin' --exclude __pycache__ bracescan | tar -C "$site_packages" -x
  for source in $(find ext -name '*.pyx' -printf '%P\n'); do compile_module "${source%.pyx}"; done
  run_python -m bracescan.precompile
}

# Scans a copy outside the repository, because Wine has no git to read previous versions with.
compare_scans() (
  local paths=(test_artifacts src ext)
  local source_directory=$PWD/src arguments=(-m bracescan --format jsonl --verbose --no-config "${paths[@]}") tree
  tree=$(mktemp -d)
  trap 'rm -rf "$tree"' EXIT
  git archive HEAD "${paths[@]}" pyproject.toml | tar -C "$tree" -x
  cd "$tree"
  PYTHONPATH=$source_directory python "${arguments[@]}" >"$prefix/expected.jsonl" || (($? == 1))
  run_python "${arguments[@]}" >"$prefix/actual.jsonl" || (($? == 1))
  diff "$prefix/expected.jsonl" "$prefix/actual.jsonl"
  echo "$(wc -l <"$prefix/actual.jsonl") JSON Lines records match the native scan"
)

unset PYTHONPATH
[[ -d $site_packages/pytest ]] || install_python
install_bracescan
run_python -m bracescan --version
compare_scans
(($#)) || set -- tests/{_native/test_patterns,check/test_conflicts,check/test_fences,languages/test_artifacts}.py
export PYTHONUTF8=1 # The tests read and write text in the default encoding.
run_python -m pytest -q -p no:cacheprovider "$@"
