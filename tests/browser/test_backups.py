"""Downloading a backup from the settings page, and restoring it there."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.finding import PHONE, button
from tests.browser.service import COMMAND, NO_BOARD


def restore(page, file):
    with page.expect_file_chooser() as chooser:
        button(page, "Restore a backup").click()
    chooser.value.set_files(file)
    page.get_by_role("dialog").get_by_role("button", name="Restore").click()


@pytest.mark.long
@NO_BOARD
def test_a_backup_is_downloaded_and_restored_after_a_restart(service, visit, complaints, tmp_path):
    service.start_match("screens", names=["Ann", "Ben"])
    page = visit("/settings", **PHONE)
    outcome = page.locator("#backup-outcome")
    button(page, "Download a backup").click()
    expect(outcome).to_contain_text("Finish it or put it aside first.")
    assert "409" in complaints.pop()

    service.ask("PATCH", "/api/match", aside=True)
    service.ask("PATCH", "/api/settings", board={"volume": 5})
    with page.expect_download() as download:
        button(page, "Download a backup").click()
    download.value.save_as(backup := tmp_path / download.value.suggested_filename)
    expect(outcome).to_have_text(f"Downloaded {backup.name}.")
    elsewhere = ["--data-dir", tmp_path / "new", "--config", tmp_path / "new.toml"]
    subprocess.run([COMMAND, "restore", backup, "--with-settings", *elsewhere], check=True)

    service.ask("DELETE", "/api/matches/1")
    service.ask("PATCH", "/api/settings", board={"volume": 90})
    service.stop()
    service.start()
    restore(page, tmp_path / "new.toml")
    expect(outcome).to_contain_text("That file is damaged, or is not Treasureboard's")
    assert "400" in complaints.pop()
    restore(page, backup)

    expect(outcome).to_have_text("The backup is restored.", timeout=60_000)
    expect(page.locator('[name="board.volume"]')).to_have_value("5")
    assert service.ask("POST", "/api/matches/1/resume")["match"]["players"][0]["name"] == "Ann"
    complaints[:] = [text for text in complaints if "ERR_CONNECTION" not in text]
