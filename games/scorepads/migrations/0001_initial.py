import django.utils.timezone
from django.db import migrations, models

import accounts.models
import games.matches.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Pad",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.matches.models.new_code,
                        max_length=16,
                        unique=True,
                        verbose_name="Code",
                    ),
                ),
                (
                    "write_key",
                    models.CharField(
                        default=games.matches.models.new_code,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=accounts.models.game_choices, max_length=16, verbose_name="Game"
                    ),
                ),
                ("chosen", models.JSONField(default=dict)),
                ("title", models.CharField(blank=True, max_length=120, verbose_name="Heading")),
                ("names", models.JSONField(verbose_name="Players")),
                ("lines", models.JSONField(default=list)),
                ("changes", models.JSONField(default=list)),
                ("version", models.PositiveIntegerField(default=0)),
                ("managed", models.BooleanField(default=False)),
                ("back", models.CharField(blank=True, max_length=200)),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                ("locked", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "changed_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
            options={"verbose_name": "score sheet", "verbose_name_plural": "score sheets"},
        ),
    ]
