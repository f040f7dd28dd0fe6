"""YAML, read as text and within limits."""

import pytest

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.imports.yaml_files import yaml_values
from tests.imports.files import read_map


def test_every_scalar_is_text_whatever_it_looks_like_or_is_tagged():
    text = "0101: [no, 1_1, 7.10, ~, !!int 3, !!python/name:os.getcwd x]\nb:\n---\n- 2020-01-01"
    assert yaml_values(text) == [
        {"0101": ["no", "1_1", "7.10", "~", "3", "x"], "b": ""},
        ["2020-01-01"],
    ]


def test_aliases_and_merges_are_followed_and_a_mapping_knows_its_line():
    ((first, second, third),) = yaml_values("- &w {a: 1, b: 2}\n- *w\n- b: 3\n  <<: *w")
    assert (first, second, third) == ({"a": "1", "b": "2"}, first, {"a": "1", "b": "3"})
    assert (first.line, third.line) == (1, 3)


def doubling(first, times):
    return f"- &a0 {first}\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}]\n" for n in range(times))


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("a: 1\nb: [", "invalid_input", "Line 3: this is not valid YAML"),
        ("a: 1\na: 2", "invalid_input", "Line 1: the mapping here has the key 'a' twice"),
        ("a: &a [*a]", "invalid_input", "Line 1: no anchor comes before *a"),
        ("a: {{title}}", "invalid_input", "Line 1: a key must be text"),
        ("<<: a", "invalid_input", "<< takes a mapping"),
        ("a: \x7f", "invalid_input", "control characters"),
        ("[" * 100 + "]" * 100, "too_large", f"nested at most {limits.YAML_DEPTH} deep"),
        (doubling("a", 25), "too_large", "counting an alias"),
        (doubling("a" * 20_000, 10), "too_large", "counting an alias"),
    ],
    ids=range(9),
)
def test_yaml_that_is_broken_or_past_a_limit_is_refused_with_the_cause(text, code, cause):
    with pytest.raises(Refusal) as refused:
        yaml_values(text)
    assert (refused.value.code, cause in refused.value.detail) == (code, True), refused.value.detail


def test_a_key_cannot_be_nested_past_the_limit_by_aliases():
    chain = "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40))
    with pytest.raises(Refusal, match="nested at most"):
        read_map(f"hex: 0101\na0: &a0 a\n{chain}")
