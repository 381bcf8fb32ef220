"""Mail through a real SMTP server on loopback, which demands STARTTLS and a password."""

import email.policy
import re
import ssl

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.stack import visitor
from tools.stack import Stack, servers
from tools.stack.process import free_port, wait_for

pytestmark = pytest.mark.stack


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.append((envelope.mail_from, envelope.rcpt_tos, message))
        return "250 OK"


def authenticate(server, session, envelope, mechanism, given):
    return AuthResult(success=given == (b"site@example.com", b"p@ss/word"), handled=False)


@pytest.fixture
def smtp(programs, tmp_path):
    servers.certify(tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
    demands = {"require_starttls": True, "auth_required": True, "authenticator": authenticate}
    server = Controller(
        Inbox(), "127.0.0.1", free_port(), ready_timeout=60, tls_context=tls, **demands
    )
    server.start()
    yield server
    server.stop()


@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
def test_an_address_is_confirmed_and_a_password_reset_by_mail(smtp, tmp_path):
    settings = {
        "EMAIL_URL": f"smtp+tls://site%40example.com:p%40ss%2Fword@127.0.0.1:{smtp.port}",
        "KAGITOYNA_FROM_EMAIL": "Kâğıt Kulübü <kulup@example.com>",
        "SSL_CERT_FILE": str(tmp_path / "fullchain.pem"),
    }

    def submit(url, **form):
        page = web.get(url).raise_for_status()
        form["csrfmiddlewaretoken"] = web.cookies["csrftoken"]
        return web.post(page.url, data=form).raise_for_status()

    def link_in_mail():
        wait_for(lambda: smtp.handler, "a mail", 60)
        sender, recipients, message = smtp.handler.pop()
        assert (sender, recipients) == ("kulup@example.com", ["isik@example.com"])
        assert message["From"] == settings["KAGITOYNA_FROM_EMAIL"]
        assert "Merhaba Işık," in message.get_content()
        return re.search(r"http://127\.0\.0\.1:\S+", message.get_content())[0]

    with Stack(**settings) as stack:
        stack.start_embedded()
        with visitor.browser(stack.web_ports[0]) as web:
            account = {"username": "Işık", "email": "isik@example.com"}
            submit("/accounts/signup/", **account, password1="kahve-ve-kagit-42")
            web.get(link_in_mail()).raise_for_status()
            web.cookies.clear()
            submit("/accounts/password/reset/", email=account["email"])
            submit(link_in_mail(), password1="çay-ve-simit-43", password2="çay-ve-simit-43")
            assert web.get("/accounts/export/").json()["account"]["name"] == "Işık"
