# Sends in a raider every round, and tells it which way to leave.
body: {type: fixture}
params:
  habit: whim                # `favourite`, `rotation`, or `whim` for no habit
blackboard:
  way: {start: "floor(random(0, 3))"}
  usual: {start: "floor(random(0, 3))"}
machines:
  raids:
    repeat: true
    execute:
      - wait: 7
      - spawn: raider
      # Even with a habit, it picks at random one time in five.
      - set: >-
          way = habit == whim or chance(0.2) ? floor(random(0, 3))
          : habit == favourite ? usual : (way + 1) % 3
      - send: {name: leave, range: 2, delay: 1, at: "place(way == 0 ? west : way == 1 ? north : east)"}
      - wait: 6
