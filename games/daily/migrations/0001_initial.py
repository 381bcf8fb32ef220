import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.models
import games.daily.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0008_daily_deals_and_ratings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Day",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(choices=accounts.models.game_choices, max_length=16)),
                ("date", models.DateField()),
                ("hands", models.PositiveSmallIntegerField(default=3)),
                ("bot_seed", models.IntegerField(default=games.daily.models.new_bot_seed)),
                ("par", models.JSONField(null=True)),
                ("closed", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("counted", models.PositiveIntegerField(default=0)),
                ("summary", models.JSONField(default=dict)),
                (
                    "deal_set",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.dealset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ranked", models.BooleanField()),
                ("practice", models.BooleanField(default=False)),
                ("scores", models.JSONField(null=True)),
                ("finished", models.BooleanField(default=False)),
                ("seen_revision", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("percent", models.FloatField(null=True)),
                (
                    "day",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="daily.day",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_entry",
                        to="matches.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="daily_entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="day",
            index=models.Index(
                condition=models.Q(("closed", False)), fields=["date"], name="day_unclosed"
            ),
        ),
        migrations.AddIndex(
            model_name="day",
            index=models.Index(
                condition=models.Q(("counted__lt", models.F("revision"))),
                fields=["date"],
                name="day_uncounted",
            ),
        ),
        migrations.AddConstraint(
            model_name="day",
            constraint=models.UniqueConstraint(fields=("game", "date"), name="one_day_a_game"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["day"], name="entry_of_day"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("seen_revision", 0)), fields=["day"], name="entry_in_play"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("practice", False)),
                fields=("day", "user"),
                name="one_try_a_day",
            ),
        ),
    ]
