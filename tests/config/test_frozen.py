import pickle

import pytest

from bracescan.config.settings import CheckOptions, Config, ScanSettings


def test_assigns_positional_arguments_in_field_order():
    options = CheckOptions(("()",), frozenset({"wrong-closer"}))
    assert (options.pairs, options.rules) == (("()",), {"wrong-closer"})


def test_replaces_fields_in_a_copy():
    original = ScanSettings(jobs=2, fix=True)
    copy = original._replace(jobs=3)
    assert (original.jobs, copy.jobs, copy.fix, copy.paths) == (2, 3, True, (".",))


@pytest.mark.parametrize(("record", "field"), [(CheckOptions(), "pairs"), (Config(), "root"), (ScanSettings(), "jobs")])
def test_rejects_assignment_and_deletion(record, field):
    with pytest.raises(AttributeError, match=f"cannot modify .*{field}"):
        setattr(record, field, None)
    with pytest.raises(AttributeError, match=f"cannot modify .*{field}"):
        delattr(record, field)


def test_rejects_unknown_repeated_and_surplus_arguments():
    with pytest.raises(TypeError, match="'job'"):
        ScanSettings()._replace(job=1)
    with pytest.raises(TypeError, match="'pairs'"):
        CheckOptions((), pairs=())
    with pytest.raises(TypeError, match="at most 3"):
        CheckOptions((), None, False, None)


def test_preserves_fields_when_pickled():
    settings = pickle.loads(pickle.dumps(ScanSettings(jobs=2, check_options=CheckOptions(("()",)))))
    assert (settings.jobs, settings.check_options.pairs, settings.fix) == (2, ("()",), False)
