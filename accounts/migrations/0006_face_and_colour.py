from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_any_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="colour",
            field=models.PositiveSmallIntegerField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="face",
            field=models.PositiveSmallIntegerField(blank=True, editable=False, null=True),
        ),
    ]
