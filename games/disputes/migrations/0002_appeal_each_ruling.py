import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("disputes", "0001_initial"),
        ("matches", "0004_forfeits"),
    ]

    operations = [
        migrations.AlterField(
            model_name="appeal",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="appeals",
                to="matches.seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="appeal",
            constraint=models.UniqueConstraint(fields=("seat", "against"), name="one_appeal"),
        ),
    ]
