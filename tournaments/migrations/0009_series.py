import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0008_back_from_real_cards"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="Tournament name")),
                (
                    "description",
                    models.TextField(blank=True, max_length=1000, verbose_name="Description"),
                ),
                (
                    "game",
                    models.CharField(
                        choices=accounts.models.game_choices, max_length=16, verbose_name="Game"
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("league", "League"),
                            ("knockout", "Knockout"),
                        ],
                        default="swiss",
                        max_length=16,
                        verbose_name="Format",
                    ),
                ),
                (
                    "rounds",
                    models.PositiveSmallIntegerField(default=3, verbose_name="Number of rounds"),
                ),
                (
                    "hands",
                    models.PositiveSmallIntegerField(default=5, verbose_name="Number of hands"),
                ),
                ("cap", models.PositiveSmallIntegerField(default=64, verbose_name="Most entrants")),
                ("duplicate", models.BooleanField(default=False, verbose_name="Duplicate deals")),
                ("rated", models.BooleanField(default=False, verbose_name="For points")),
                ("first_at", models.DateTimeField(verbose_name="First start")),
                (
                    "hours",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (1, "Every hour"),
                            (3, "Every three hours"),
                            (24, "Every day"),
                            (168, "Every week"),
                        ],
                        default=24,
                        verbose_name="Repeats",
                    ),
                ),
                ("active", models.BooleanField(default=True, verbose_name="Running")),
                ("made_until", models.DateTimeField(editable=False, null=True)),
                (
                    "latest",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="Organiser",
                    ),
                ),
            ],
            options={
                "verbose_name": "repeating tournament",
                "verbose_name_plural": "repeating tournaments",
            },
        ),
    ]
