from typing import Any

import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

USER = settings.AUTH_USER_MODEL
KINDS = [
    ("create", "Created the tournament"),
    ("edit", "Changed the settings"),
    ("start", "Ended the wait"),
    ("pause", "Paused the tournament"),
    ("resume", "Resumed the tournament"),
    ("extend", "Added time"),
    ("remove", "Removed an entrant"),
    ("readmit", "Re-admitted an entrant"),
    ("announce", "Made an announcement"),
    ("stop_clock", "Stopped a table's clock"),
    ("start_clock", "Restarted a table's clock"),
    ("answer", "Closed a call"),
    ("cancel", "Cancelled the tournament"),
    ("rule", "Gave a ruling"),
    ("draw", "Drew the tables"),
    ("redraw", "Drew the tables again"),
    ("undraw", "Took back the draw"),
    ("begin", "Started the round"),
    ("swap", "Changed seats"),
    ("latecomer", "Added a latecomer"),
    ("came", "Checked an entrant in"),
    ("left", "Checked an entrant out"),
    ("substitute", "Put in a substitute"),
    ("new_slip", "Gave a table a new link"),
    ("rename", "Corrected a name"),
    ("erase", "Erased a name"),
    ("claim", "Gave a name to an account"),
    ("unclaim", "Took a name from an account"),
    ("finish", "Ended the tournament early"),
]


def key() -> tuple[str, Any]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def optional(to: str, name: str = "+") -> Any:
    return models.ForeignKey(to, models.PROTECT, null=True, blank=True, related_name=name)


class Migration(migrations.Migration):
    dependencies = [
        ("scorepads", "0001_initial"),
        ("tournaments", "0006_typed_results"),
        migrations.swappable_dependency(USER),
    ]

    operations = [
        migrations.AddField(
            "tournament", "real_cards", models.BooleanField(default=False, db_default=False)
        ),
        migrations.AddField(
            "tournament", "fill_ins", models.BooleanField(default=False, db_default=False)
        ),
        migrations.AddField(
            "tournament",
            "redraws",
            models.PositiveIntegerField(default=0, db_default=0, editable=False),
        ),
        migrations.AddField(
            "tournament",
            "short_code",
            models.CharField(max_length=8, unique=True, null=True, blank=True, editable=False),
        ),
        migrations.AlterField("entrant", "user", optional(USER, "entries")),
        migrations.AddField(
            "entrant", "written", models.JSONField(default=list, db_default=[], blank=True)
        ),
        migrations.AlterField("table", "deal_set", optional("matches.dealset")),
        migrations.AddField(
            "table",
            "pad",
            models.OneToOneField(
                "scorepads.pad", models.SET_NULL, null=True, blank=True, related_name="+"
            ),
        ),
        migrations.AddField(
            "typedresult", "reason", models.CharField(max_length=300, blank=True, db_default="")
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                key(),
                (
                    "tournament",
                    models.ForeignKey(
                        "tournaments.tournament", models.CASCADE, related_name="persons"
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        "tournaments.entrant", models.CASCADE, related_name="persons"
                    ),
                ),
                ("slot", models.PositiveSmallIntegerField(default=0)),
                ("written", models.CharField(max_length=60, blank=True)),
                ("user", optional(USER)),
                ("erased", models.BooleanField(default=False)),
                ("until_round", models.PositiveSmallIntegerField(null=True, blank=True)),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "user"), name="one_name_an_account"
                    ),
                    models.UniqueConstraint(
                        fields=("entrant", "slot"),
                        condition=models.Q(until_round=None),
                        name="one_person_a_slot",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                key(),
                (
                    "person",
                    models.ForeignKey("tournaments.person", models.CASCADE, related_name="claims"),
                ),
                ("user", models.ForeignKey(USER, models.CASCADE, related_name="+")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("person", "user"), name="one_claim")
                ],
            },
        ),
        migrations.CreateModel(
            name="Bye",
            fields=[
                key(),
                (
                    "round",
                    models.ForeignKey("tournaments.round", models.CASCADE, related_name="byes"),
                ),
                (
                    "entrant",
                    models.ForeignKey("tournaments.entrant", models.PROTECT, related_name="byes"),
                ),
                ("seed", models.PositiveIntegerField()),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("round", "entrant"), name="one_bye_a_round")
                ],
            },
        ),
        migrations.AlterField("act", "kind", models.CharField(max_length=16, choices=KINDS)),
        migrations.AddField("act", "other", optional("tournaments.entrant")),
        migrations.AddField("act", "person", optional("tournaments.person")),
        migrations.AddField(
            "act", "round_number", models.PositiveSmallIntegerField(null=True, blank=True)
        ),
    ]
