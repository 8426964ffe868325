extends: dot
body: {size: [0.6, 0.6]}
params: {points: 50}
machines:
  pill:
    on_message:
      bitten: {if: is(fresh), send: {name: pill, to: named(referee)}}
