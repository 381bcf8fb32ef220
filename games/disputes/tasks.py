from games.disputes import networks, walkouts
from games.matches import control
from kagitoyna.core.celery import app, every


@app.task
def count_walk_outs(match_id: int) -> None:
    walkouts.count(match_id)


@app.task
def sweep() -> None:
    control.forfeit_suspended()
    walkouts.sweep()
    networks.forget_old()


every(60, sweep)
