"""The workflow that publishes the site, and what the manual says of getting and hosting it."""

import re

import yaml

from tools.project import ROOT


def test_publishing_waits_only_for_the_tests_that_built_the_site():
    workflow = yaml.safe_load((ROOT / ".github/workflows/pages.yml").read_bytes())
    assert "workflow_dispatch" in workflow[True]  # YAML reads the key `on` as a Boolean.
    awaited = workflow["jobs"][workflow["jobs"]["publish"]["needs"]]
    assert awaited["runs-on"] == "ubuntu-latest"
    *_, test, upload = awaited["steps"]
    assert test["run"] == "python build.py test"
    assert upload["uses"].startswith("actions/upload-pages-artifact@")


def test_a_frame_in_a_guide_is_followed_by_a_plain_link():
    for page in ["README.md", "docs/README.zh.md", "docs/teaching.md", "docs/zh/teaching.md"]:
        after = re.findall(r"</iframe>\s*(.*)", (ROOT / page).read_text(encoding="utf-8"))
        assert after, page
        assert all(line.startswith('<p><a href="https://') for line in after), page
