from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_seat_statistics"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="rated_revision",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="loggedmove",
            name="by",
            field=models.CharField(
                choices=[
                    ("player", "Player"),
                    ("bot", "Bot"),
                    ("timeout", "Timeout"),
                    ("forced", "Forced"),
                    ("claim", "Claim"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="kind",
            field=models.CharField(
                choices=[
                    ("quick", "Against the computer"),
                    ("room", "Room"),
                    ("tournament", "Tournament"),
                    ("daily", "Daily deals"),
                    ("lesson", "Guided hand"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(
                    ("rated", True), ("rated_revision__lt", models.F("paid_revision"))
                ),
                fields=["ended_at"],
                name="match_unrated",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("revision__gt", 1)), fields=["match"], name="result_ruled"
            ),
        ),
    ]
