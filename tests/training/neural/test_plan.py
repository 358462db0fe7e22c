import pytest
from msgspec.structs import replace

from aspectstream.errors import UserError
from aspectstream.training.neural.plan import NetworkPlan, Plan, read_plan


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "plan.toml").write_text(content)
        return read_plan(tmp_path / "plan.toml")

    return read


def test_a_plan_changes_only_what_it_names(read):
    assert read_plan(None) == Plan()
    assert read("[student]\npasses = [2]") == Plan(student=replace(Plan().student, passes=(2,)))


def test_another_encoder_takes_only_the_default_rate_and_batch_size(read):
    default = Plan().teacher
    expected = NetworkPlan(encoder="small", rate=default.rate, batch_size=default.batch_size)
    assert read('[teacher]\nencoder = "small"').teacher == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [("[student]\nepochs = 2", "epochs"), ("student = 2", "student"), ("[teacher]\nrate = -1", "teacher.rate")],
)
def test_a_fault_names_its_key(read, content, cause):
    with pytest.raises(UserError, match=f"plan.toml: .*{cause}"):
        read(content)
