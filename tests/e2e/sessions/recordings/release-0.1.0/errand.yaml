# errand.bin is a save of this world, after the call `job` gave the runner `roam` in area 0.
format: 1
level: {rows: ["######", "#....#", "#....#", "######"]}
director: {enabled: false}
kinds: {runner: {extends: human, directed: true}}
spawn: [{kind: runner, name: runner}]
