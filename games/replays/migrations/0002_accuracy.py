from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0008_daily_deals_and_ratings"),
        ("replays", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="accuracy",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="review",
            name="choices",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("choices", None), ("state", "done")),
                fields=["id"],
                name="review_unmeasured",
            ),
        ),
    ]
