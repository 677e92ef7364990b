"""Downloads the packages of packages.toml with apt, npm and git, and extracts them without running their code."""

import subprocess
import tarfile
import tempfile
import tomllib
from pathlib import Path


def run_command(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def create_apt_source_command(lists_directory):
    """Returns an apt-get command that uses the system's Debian mirror for deb-src, with `lists_directory` as state."""
    if is_new := not lists_directory.exists():
        (lists_directory / "partial").mkdir(parents=True)
        targets = run_command("apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE) main", "Label: Debian")
        (lists_directory.parent / "sources.list").write_text(f"deb-src {targets.splitlines()[0]}\n")
    settings = {
        "Etc::SourceList": lists_directory.parent / "sources.list",
        "Etc::SourceParts": "-",
        "State::Lists": lists_directory,
    }
    command = ["apt-get", "-qq", "-oDir::Cache::pkgcache=", "-oDir::Cache::srcpkgcache="]
    command += [f"-oDir::{name}={value}" for name, value in settings.items()]
    if is_new:
        run_command(*command, "update")
    return command


def download_archives(registry, name, download_directory, directory, base_url):
    """Downloads the package `name` and returns the archives that contain its files."""
    if registry == "git":
        repository, commit, *paths = name.replace("@", " ").split()
        run_command("git", "init", "-q", "--bare", cwd=download_directory)
        run_command("git", "fetch", "-q", "--depth=1", f"{base_url}/{repository}.git", commit, cwd=download_directory)
        run_command("git", "archive", "--output=files.tar", commit, *paths, cwd=download_directory)
        return download_directory.glob("files.tar")
    if registry == "npm":
        run_command("npm", "pack", "--silent", "--ignore-scripts", name, cwd=download_directory)
        return download_directory.glob("*.tgz")
    if registry == "debian":
        run_command("apt-get", "-qq", "download", name, cwd=download_directory)
        run_command("ar", "x", *download_directory.glob("*.deb"), cwd=download_directory)
        return download_directory.glob("data.tar*")
    apt_command = create_apt_source_command(directory / ".apt" / "lists")
    run_command(*apt_command, "source", "--download-only", "--only-source", name, cwd=download_directory)
    return download_directory.glob("*.orig.tar.*z*")


def filter_regular_files(member, destination):
    return tarfile.data_filter(member, destination) if member.isfile() else None


def download_packages(directory, base_url):
    """Extracts each package into a subdirectory of `directory`, unless that subdirectory exists."""
    for registry, packages in tomllib.loads(Path(__file__).with_name("packages.toml").read_text()).items():
        for name in packages:
            package_directory = directory / name.split()[0].replace("/", "+")
            if package_directory.exists():
                continue
            with tempfile.TemporaryDirectory() as download_directory:
                for archive in download_archives(registry, name, Path(download_directory), directory, base_url):
                    if archive.suffix != ".asc":
                        with tarfile.open(archive) as tar_file:
                            tar_file.extractall(package_directory, filter=filter_regular_files)
