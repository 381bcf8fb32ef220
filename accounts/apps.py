from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from allauth.account.decorators import secure_admin_login
        from allauth.account.signals import password_reset
        from django.contrib import admin, auth

        from accounts import guesses, logins

        auth.user_logged_in.connect(logins.forget_guest)
        auth.user_logged_out.connect(logins.close_sockets_of_login)
        password_reset.connect(guesses.forgive)
        # The admin's own form would be a way round the limits on logging in.
        admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
