from allauth.account import views as allauth
from django.db import transaction
from django.urls import include, path, re_path
from django.views.i18n import set_language

from accounts import views

# Only the parts of allauth that the site uses, under the names that allauth expects.
entrance = [
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    # Atomic, so that the session is gone before its sockets are told to close.
    path("logout/", transaction.atomic(allauth.logout), name="account_logout"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/reset/", allauth.password_reset, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]

own = [
    path("", views.settings, name="settings"),
    path("email/", views.email, name="email"),
    path("email/confirm/", views.send_confirmation, name="send_confirmation"),
    path("email/confirm/<str:key>/", views.confirm_email, name="confirm_email"),
    path("name/", views.name, name="name"),
    path("face/", views.look, name="look"),
    path("export/", views.export, name="export"),
    path("delete/", views.delete, name="delete"),
    path("notices/", views.notices, name="notices"),
    path("notices/bell/", views.bell, name="bell"),
    path("block/<int:user_id>/", views.block, name="block"),
    path("unblock/<int:user_id>/", views.unblock, name="unblock"),
]

urlpatterns = [
    path("accounts/", include(entrance)),
    path("accounts/", include((own, "accounts"))),
    path("language/", set_language, name="set_language"),
]
