import pytest
from django.core.exceptions import ValidationError

from accounts.names import alike, clean_display_name, fold, validate_account_name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("IŞIK", "ışık"),
        ("İrem", "irem"),
        ("İrem".lower(), "İREM"),
        ("IRMAK", "irmak"),
        ("Çağrı", "C\u0327ag\u0306rı"),
        (" Ali \u00a0 Veli ", "ali veli"),
        ("Ａｌｉ", "ali"),
    ],
)
def test_spellings_of_one_name_fold_alike(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ece", "Есе"),
        ("ece", "ЕСЕ"),
        ("Selim", "SeIim"),
        ("SELİM", "Se1im"),
        ("Selim", "Selirn"),
        ("Işık", "lşık"),
        ("Onur", "0nur"),
        ("Şen", "Șen"),
        ("Çağrı", "Çaǧrı"),
        ("Ömer", "ÖMER"),
        ("Ali'nin", "Ali’nin"),
    ],
)
def test_look_alikes_are_one_name(one, other):
    assert alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Şen", "Sen"), ("Gül", "Gul"), ("Oğuz", "Oguz"), ("Çan", "Can"), ("İlker", "Liker")],
)
def test_other_turkish_letters_keep_names_apart(one, other):
    assert not alike(one, other)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("", ""),
        (" \t\r\n", ""),
        ("  Ayşe   Gül ", "Ayşe Gül"),
        ("Ali & Veli ❤\ufe0f", "Ali & Veli ❤"),
        ("ğ" * 20, "ğ" * 20),
    ],
)
def test_a_display_name_is_tidied(typed, shown):
    assert clean_display_name(typed) == shown


@pytest.mark.parametrize(
    "typed",
    [
        "a" * 21,
        "a:b",
        "a/b",
        "a／b",
        "a\0",
        "a\u200bb",
        "\u202eab",
        "\u3164",
        "\u2800",
        "a\ud800",
        "silinmiş ÜYE",
    ],
    ids=ascii,
)
def test_a_display_name_is_refused(typed):
    with pytest.raises(ValidationError):
        clean_display_name(typed)


@pytest.mark.parametrize(
    "typed", ["..", "<b>", "a@b.co", "Аli", "SEN", "KagitOyna", "0cakçı", "Misafir 123"]
)
def test_an_account_name_is_stricter(typed):
    assert clean_display_name(typed)
    with pytest.raises(ValidationError):
        validate_account_name(typed)
