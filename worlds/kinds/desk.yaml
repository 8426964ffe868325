# A place to sit and work, for one at a time. Its user faces the way that it does.
aspects: [usable]
body: {type: fixture, size: [0.8, 0.8], height: 0.8}
usable: {animation: work, seconds: 12, reach: 0.4}
