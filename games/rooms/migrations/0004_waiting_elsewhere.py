from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0003_queue"),
    ]

    operations = [
        migrations.AddField(
            model_name="roomseat",
            name="elsewhere",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
