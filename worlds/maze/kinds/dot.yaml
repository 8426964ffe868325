body: {type: fixture, size: [0.2, 0.2], height: 0.2}
think_rate: 1
tags: [fresh]
start_tags: [fresh]
params: {points: 10}
machines:
  dot:
    on_message:
      bitten:
        if: is(fresh)
        then: [{untag: fresh}, {tag: away}, {send: {name: score, to: named(referee), value: points}}]
      refill: [{tag: fresh}, {untag: away}]
