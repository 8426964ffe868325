# A lamp with a switch. Tag it `off`, or use it.
aspects: [usable]
params: {light_range: 8, light_level: 1}
body: {type: fixture, radius: 0.2, height: 2.2}
light: {}
usable:
  animation: switch
  seconds: 0.4
  reach: 1
  shared: true
  effects: {toggle: "off"}
