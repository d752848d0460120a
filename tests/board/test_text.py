from treasureboard.board.text import sentences, translator

tr = translator(__name__)


def test_only_fields_are_filled_in_and_values_stay_as_they_are():
    text = tr("{who:cap} has 5% of {{ {what:dative}, {who}.", who="red", what="%s {who}")

    assert text == "Red has 5% of {{ %s {who}, red."


def test_texts_that_read_the_same_in_english_may_not_be_made_alike():
    def greeting(name):
        return sentences(tr("Hello, {name}.", name=name))

    assert greeting(tr("Gold")).is_made_like(greeting(tr("Gold")))
    for name in ("Gold", tr.within("a metal", "Gold"), tr("Gold").aloud("")):
        assert greeting(name) == greeting(tr("Gold"))
        assert not greeting(name).is_made_like(greeting(tr("Gold")))
        assert not greeting(tr("Gold")).is_made_like(greeting(name))
