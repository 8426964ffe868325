# A noise draws him, and a second redirects him.
extends: yard.yaml
script:
  - {time: 0.5, call: noise, args: {at: [12, 2.5], radius: 20}}
  - {time: 4, call: noise, args: {at: [22, 2.5], radius: 30}}
expect:
  - agent: bob
    order: [duty.investigate, "distance([22, 2.5]) < 2", duty.return, duty.patrol]
