"""Builds the Cython modules of ext/ as the package bracescan._native, then runs bracescan.precompile."""

import gc
import os
import shutil
import subprocess
import sys
from pathlib import Path

import Cython
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Cython finds a module's .pxd by its package path, so ext/ is staged under that path.
STAGE = Path("build", "cython")
PACKAGE = STAGE / "bracescan" / "_native"
# An isolated build installs Cython anew. Its .pxd files would then be newer than the last build, so a copy is used.
INCLUDES = Path("build", f"includes-{Cython.__version__}")
# -O2 takes a third longer to compile than -O1, so only the modules with a loop over every scanned byte use it.
OPTIMIZATION_BY_MODULE = {
    **dict.fromkeys(("lexer", "indentation", "tags", "yaml_indentation"), "-O2"),
    **dict.fromkeys(("delimiters", "features", "table_image", "tokens"), "-O0"),
}


def create_extension(source: Path) -> Extension:
    staged = PACKAGE / source.relative_to("ext")
    optimization = os.environ.get("BRACESCAN_CFLAGS", OPTIMIZATION_BY_MODULE.get(source.stem, "-O1"))
    return Extension(
        ".".join(staged.relative_to(STAGE).with_suffix("").parts),
        [str(staged)],
        include_dirs=[str(PACKAGE / "lexer"), str(PACKAGE / "filesystem")],
        depends=[str(header) for header in Path("ext").rglob("*.h")],
        # Joining two fields into one vector load stalls on the separate stores just before it.
        extra_compile_args=["-g0", "-w", "-fno-tree-slp-vectorize", *optimization.split()],
    )


class BuildExtensionsAndTables(build_ext):
    def run(self) -> None:
        if not self.inplace:
            self.run_command("build_py")
        super().run()
        root = Path("src" if self.inplace else self.build_lib).resolve()
        for archive in root.glob("bracescan/_native/*.bin"):
            archive.unlink()
        options = ["--track-sources"] if self.inplace else []
        command = [sys.executable, "-BPS", "-m", "bracescan.precompile", *options]
        # A cross build or a sanitizer build cannot import its own modules.
        if subprocess.run(command, env=os.environ | {"PYTHONPATH": str(root)}).returncode:
            self.warn("bracescan.precompile failed, so each scan will compile its language tables")


gc.disable()  # Collection takes a third of Cython's time.
if __name__ == "__main__":  # The worker processes of cythonize import this file.
    shutil.copytree("ext", PACKAGE, dirs_exist_ok=True)
    if not INCLUDES.exists():
        shutil.copytree(Path(Cython.__file__).with_name("Includes"), INCLUDES)
    setup(
        ext_modules=cythonize(
            [create_extension(source) for source in sorted(Path("ext").rglob("*.pyx"))],
            include_path=[str(STAGE), str(INCLUDES)],
            nthreads=os.process_cpu_count(),
            compiler_directives={
                "language_level": 3,
                "auto_pickle": False,
                "binding": False,
                "boundscheck": False,
                "cdivision": True,
                "initializedcheck": False,
                "wraparound": False,
            },
        ),
        cmdclass={"build_ext": BuildExtensionsAndTables},
        options={"build_ext": {"parallel": os.process_cpu_count()}},
    )
