import pytest

pytestmark = pytest.mark.django_db
PAGES = ("/privacy/", "/terms/")


@pytest.mark.parametrize("url", PAGES)
def test_the_operator_is_named_as_text_or_said_to_be_missing(client, settings, url):
    page = client.get(url).text
    assert "adını henüz belirtmedi" in page and "İletişim adresi verilmemiş" in page
    settings.OPERATOR_NAME = "Işık & <Oğulları>"
    settings.OPERATOR_CONTACT = "<i>Moda</i>, kvkk@example.org"
    page = client.get(url).text
    assert "Işık &amp; &lt;Oğulları&gt;" in page and "&lt;i&gt;Moda" in page
    assert 'href="mailto:kvkk@example.org"' in page


@pytest.mark.parametrize("url", PAGES)
def test_the_footer_and_the_registration_form_link_to_it(client, url):
    assert client.get("/").text.count(f'href="{url}"') == 1
    assert client.get("/accounts/signup/").text.count(f'href="{url}"') == 2
