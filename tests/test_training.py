import shutil
import tarfile
from pathlib import Path

import pytest

from bracescan.repairs.model_loader import CONTEXT_WEIGHTS_FILE, ContextWeights, Weights

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def add_training_modules(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "bench" / "repair")


def test_trains_loadable_model(tmp_path):
    from train import train_model

    shutil.copytree(ROOT / "src" / "bracescan" / "check", tmp_path / "packages" / "python")
    shutil.copytree(ROOT / "test_artifacts" / "ruby" / "valid", tmp_path / "packages" / "ruby")
    train_model(tmp_path / "packages", tmp_path, fault_count=60)
    assert any(Weights((tmp_path / "weights.toml").read_text()).brackets)
    assert (tmp_path / "general.prior").stat().st_size
    assert (tmp_path / CONTEXT_WEIGHTS_FILE).stat().st_size


def test_context_weights_favor_feature_of_correct_candidates():
    from fitting import fit_score_adjustments
    from train import format_context_weights

    correct, wrong, unseen = 0x11111100, 0x22222200, 0x33333300
    groups = [[(1.0, [wrong], False), (0.0, [correct], True)]] * 50
    weights = ContextWeights(format_context_weights(fit_score_adjustments(groups)))
    assert weights.sum_weights([correct + 7]) > 1 + weights.sum_weights([wrong])
    assert weights.sum_weights([0, unseen, 0xFFFFFFFF]) == 0


def test_downloads_selected_paths_of_pinned_commit(tmp_path):
    from packages import download_archives, run_command

    repository, download_directory = tmp_path / "owner" / "name.git", tmp_path / "download"
    for directory in (repository / "kept", repository / "omitted", download_directory):
        directory.mkdir(parents=True)
    for name in ("kept", "omitted"):
        (repository / name / "a.jl").write_text("x = 1\n")
    for arguments in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a"):
        run_command("git", *arguments.split(), cwd=repository)
    commit = run_command("git", "rev-parse", "HEAD", cwd=repository).strip()
    [archive] = download_archives("git", f"owner/name@{commit} kept", download_directory, tmp_path, tmp_path.as_uri())
    with tarfile.open(archive) as tar_file:
        assert tar_file.getnames() == ["kept", "kept/a.jl"]
