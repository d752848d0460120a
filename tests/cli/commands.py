"""Running the `treasureboard` command, with no settings file of the user's own."""

import os

from click.testing import CliRunner

from treasureboard.cli import treasureboard


def run(*arguments, typed=None):
    runner = CliRunner(env={"XDG_CONFIG_HOME": os.devnull}, catch_exceptions=False)
    return runner.invoke(treasureboard, [str(each) for each in arguments], input=typed)


def mistake(*arguments):
    """Give the one line with which the command refuses."""
    result = run(*arguments)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    return result.stderr
