"""The Turkish catalogue is complete and current. `bin/messages` brings it up to date."""

import re

from tools import messages

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[+\d.]*[sdf%]|\{\w*\}|</?\w+")


def entries(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogue_has_exactly_the_messages_of_the_source():
    assert entries(messages.stored()) == entries(messages.updated())


def test_every_message_has_its_turkish():
    assert messages.untranslated(messages.stored()) == []


def test_the_compiled_file_is_fresh():
    assert messages.COMPILED.read_bytes() == messages.compiled(messages.stored())


def test_placeholders_and_tags_agree():
    disagreeing = [
        message.id
        for message in messages.stored()
        for turkish in forms(message.string)
        if message.id
        and turkish
        and set(PLACEHOLDER.findall(turkish)) != set(PLACEHOLDER.findall(forms(message.id)[-1]))
    ]
    assert disagreeing == []
