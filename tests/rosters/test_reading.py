import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from kagitoyna.rosters import command, sheets

LISTS = Path(__file__).parent / "lists"
CLEAN = (LISTS / "clean.txt").read_text().splitlines()
THREE = ["Ayşe Örnek", "Işıl Örnek", "Can Örnek"]
PAIRS = [["Ayşe Örnek", "Işıl Örnek"], ["Can Örnek", "Gül Örnek"]]


@pytest.fixture
def read(tmp_path, capsys):
    def answer(content, *flags):
        file = tmp_path / "list"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        # As in the command's own process, which has no settings and so no Turkish.
        with translation.override("en"):
            status = command.main([str(file), *flags])
        said = json.loads(capsys.readouterr().out)
        assert status == (not said["ok"])
        return said.get("names") or said.get("pairs") or said["error"]

    return answer


def filled(form):
    return form.format(*THREE, "Gül Örnek")


def workbook(**sheets_by_title):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets_by_title.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "file", sorted(set(LISTS.iterdir()) - {LISTS / "README.md"}), ids=lambda f: f.name
)
def test_each_sample_gives_the_same_names(read, file):
    assert read(file.read_bytes()) == CLEAN


def test_the_command_needs_no_settings():
    manage = Path(__file__).parents[2] / "manage.py"
    done = subprocess.run(
        [sys.executable, manage, "roster", "-"], input=b"Ali\nALI\n", capture_output=True, env={}
    )
    assert done.returncode == 1
    assert json.loads(done.stdout)["error"].startswith("Row 2: “ALI” is in row 1 too.")


@pytest.mark.parametrize(
    "form",
    [
        "{0}\r{1}\r{2}",
        "\n\n  {0}\n\n{1}\u00a0\n\n\u200e{2}\n\n",
        "{0}, {1}, {2}",
        "{0},\n{1},\n{2}",
        "Cuma gelenler:\n{0}\n{1}\n{2}",
        "KIŞ LİGİ 2027\n\n{0}\n{1}\n{2}",
        "Bu cuma 20.00\n1. {0}\n2.{1}\n3 - {2}\n4.\n5.",
        "• {0} ✅\n- *{1}*\n* {2} 👍🏽",
        "1️⃣ {0}\n2️⃣ {1}\n3️⃣ {2}",
        "1 {0} 0555 000 00 01\n2 {1} +90 555 000 00 02\n3 {2} (0555) 000 00 03",
        "[3.01.2027 20:15] Gül: 1) {0}\n2) {1}\n3) {2}",
        "ADI SOYADI\n{0}\n{1}\n{2}",
        "sep=;\n1;{0};150\n2;{1};150\n3;{2};",
        "Üyeler\nNo,İSİM,Baba adı\n1,{0},Ali\n2,{1},Ali\n3,{2},Veli\nToplam,,3",
        "No;Kim;Aidat\n1;{0};150 TL\n2;{1};150 TL\n3;{2};0",
        "Kim\tTelefon\n{0}\t0555 000 00 01\n{1}\t0555 000 00 02\n{2}\t",
        'Zaman damgası,"Adınız Soyadınız",E-posta\n1.1.27,"{0}",a@example.com\n,{1},\n,{2},',
        "Soyadı;Adı\nÖrnek;Ayşe\nÖrnek;Işıl\nÖrnek;Can",
        "First name,Last name\nAyşe,Örnek\nIşıl,Örnek\nCan,Örnek",
        "Ad;Soyad;Ad Soyad\nAyşe;Örnek;{0}\nIşıl;Örnek;{1}\nCan;Örnek;{2}",
        "Üye No;Üye Adı;Üye Soyadı\n7;Ayşe;Örnek\n9;Işıl;Örnek\n;Can;Örnek\n10;;",
        "No;Oyuncu\n1;{0}\n2;{1}\nNo;Oyuncu\n3;{2}",
        "| No | Ad Soyad |\n|---|---|\n| 1 | {0} |\n| 2 | {1} |\n| 3 | {2} |",
    ],
)
def test_a_list_as_people_keep_it(read, form):
    assert read(filled(form)) == THREE


@pytest.mark.parametrize(
    "form",
    [
        "{0}\t{1}\n{2}\t{3}",
        "1. {0} - {1}\n2. {2} / {3}",
        "{0} ve {1}\n{2}-{3}",
        "Takım;1. Oyuncu;2. Oyuncu\nKupa;{0};{1}\nMaça;{2};{3}",
        "Oyuncu 1;;Oyuncu 2;\nAd;Soyad;Ad;Soyad\nAyşe;Örnek;Işıl;Örnek\nCan;Örnek;Gül;Örnek",
        "No;Ad Soyad;Eşi\n1;{0};{1}\n2;{2};{3}",
    ],
)
def test_pairs(read, form):
    assert read(filled(form), "--pairs") == PAIRS


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*CLEAN, "Ali", "ŞÜKRÜ", "Çığ"]), min_size=1, unique=True),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1254"]),
)
def test_each_encoding_keeps_the_letters(names, encoding):
    [sheet] = sheets.of_file("\r\n".join(names).encode(encoding))
    assert [row.cells[0] for row in sheet.rows] == names


def test_utf_8_that_also_decodes_as_windows_1254_stays_utf_8(read):
    assert read("Ö. Ü.\r\nAyşe ✅\r\nÖz".encode()) == ["Ö. Ü.", "Ayşe", "Öz"]


def test_numbered_stand_ins_are_names_and_not_a_heading(read):
    names = [f"Oyuncu {number}" for number in range(1, 2001)]
    assert read("\n".join(names)) == names


def test_the_sheet_with_a_heading_is_read_and_two_are_a_question(read):
    members = [["Ad Soyad"], *([name] for name in THREE)]
    assert read(workbook(Notlar=[["Çay alınacak"]], Liste=members)) == THREE
    both = workbook(Eski=members[:2], Yeni=members)
    assert "1 for Eski: Ad Soyad (row 2: Ayşe Örnek), or 2 for Yeni" in read(both)
    assert read(both, "--choose", "2") == THREE


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (sheets.MOST_UNPACKED_BYTES + 1))
    return file.getvalue()


REFUSED = {
    "is empty": b"",
    "Row 3: “ışık ÖRNEK” is in row 1": "IŞIK Örnek\nCan\nışık  ÖRNEK",
    "Which column has the names?": "Ayşe;Kadıköy\nCan;Moda",
    "Row 3: Is “ben de gelirim” a name?": "1. Ayşe\n2. Can\nben de gelirim\n3. Gül",
    "Row 1: Is “Cuma akşamı” a name?": "Cuma akşamı\n\nAyşe\nCan\nGül",
    "Row 3: This row has no name.": "No;Ad;Telefon\n1;Ayşe;0555\n2;;0556\n3;Can;0557",
    "Row 2: A name may have 60 characters": "Ayşe\n" + "a" * 61,
    "Row 2: Some letters": "Can\nAy\ufffde",
    "Row 2 has a stray quotation mark": 'Can\n"Ayşe',
    "No names were found": "Ad Soyad\n\n",
    "2100 rows at most": "Ali\n" * 2101,
    "1 MB at most": "a" * (sheets.MOST_BYTES + 1),
    "holds over 10 MB": bomb(),
    "cannot be read": b"PK\x03\x04 cut short",
    "Save it as .xlsx": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
}


@pytest.mark.parametrize("said", REFUSED)
def test_what_is_unclear_or_wrong_is_named_and_never_guessed(read, said):
    assert said in read(REFUSED[said])


def test_half_a_pair_is_named(read):
    assert read("Ayşe;Can\nGül;", "--pairs").startswith("Row 2: A pair needs two names")
