# A combatant on two legs: it notices things, goes to look, gets past doors, and gets away from
# grenades. Soldiers and assassins add ways to kill.
abstract: true
extends: [human, combatant]
faction: soldiers
blackboard:
  heeded_at: 0        # when it last took up a noise
  called_at: -100     # when it last told its friends where the enemy is
  last_body: {type: agent}
  landing: {type: point}
senses:
  eyes:
    type: sight
    rate: 10
    notices: [enemy, dead, hazard]
    cones:
      - {name: focus, angle: 70, range: 32, gain: 4}
      - {name: wide, angle: 170, range: 16, gain: 2}
      - {name: close, angle: 300, range: 2.5, gain: 4}
  ears: {type: hearing, rate: 10, notices: [enemy, hazard]}
  skin: {type: touch, rate: 10, notices: [enemy]}
targets:
  suspect: {when: "not enemy.visible and it.is('enemy') and it.suspicious", score: it.signal}
  body: {when: "it.is('friend') and it.seen", score: -it.distance, dead: true}

# Beside the planner, this turns what he perceives into places to go.
machines:
  wits:
    on_message:
      all_clear:
        - {if: enemy and enemy.age >= contact, then: {forget: enemy}}
        - set: trail = none; clue = none
    states:
      calm:
        transitions: {fighting: enemy and enemy.age < contact}
        repeat: true
        execute:
          - if: noise.age < 1 and time - noise.age > heeded_at and noise.level >= 0.3 and (noise.radius >= 20 or not noise.by.is('friend'))
            then:
              - set: heeded_at = time
              - {if: noise.radius >= 20, then: {set: trail = noise.at}, else: {set: clue = noise.at}}
          - {if: suspect and suspect.age < 0.5, then: {set: clue = at(suspect)}}
          - if: body and body != last_body and time - heeded_at > 30
            then: {set: last_body = body; trail = at(body); heeded_at = time}
      fighting:
        enter: [{set: clue = none; trail = none}]
        transitions: {calm: not enemy or enemy.age >= contact}
        repeat: true
        execute:
          - if: enemy.visible and time - called_at > 1
            then:
              - {if: time - called_at > 8, then: {speak: contact}}
              - send: {name: contact, range: 16, audience: friend, about: enemy}
              - set: called_at = time
        exit:
          - set: trail = at(enemy); heeded_at = time
          - speak: lost_him

planner:
  actions:
    run_from_grenade:
      gives: {escaped: true}
      check: grenade
      do:
        - flee: {from: grenade, distance: 7, gait: run}
        - wait: 0.3
    roll:
      gives: {dodged: true}
      check: aimed_by and dodge_spot(aimed_by, 2.2)
      cooldown: 6
      interruptible: false
      do: [{animate: {name: roll, seconds: 0.6, to: "dodge_spot(aimed_by, 2.2)"}}]
    run_away:
      gives: {withdrawn: true}
      cost: 3
      check: enemy
      cooldown: 12
      do: [{flee: {from: enemy, distance: 14, gait: run}}]
    check_clue:
      needs: {way_clear: true}
      gives: {looked: true}
      do:
        - face: clue
        - go_to: {to: clue, within: 1.5, near_enough: true, doors: stop, windows: time < rash_until}
        - look_around: {seconds: 2.5}
        - set: clue = none
      on_failure: [{set: clue = none}]
    search_alone:
      needs: {way_clear: true}
      gives: {searched: true}
      do:
        - go_to: {to: trail, gait: run, within: 2, near_enough: true, doors: stop, windows: time < rash_until}
        - look_around: {seconds: 2}
        - wander: {radius: 9, around: trail}
        - look_around: {seconds: 2}
        - wander: {radius: 9, around: trail}
        - look_around: {seconds: 2}
        - send: {name: all_clear, to: self}
        - set: trail = none
      on_failure: [{set: trail = none}]

    # Four ways past something shut. Nothing puts them in order but their costs, and what he has
    # learnt by trying.
    open_door:
      gives: {way_clear: true}
      check: blocker.is('door') and blocker != tried_door
      do:
        - set: tried_door = blocker
        - animate: {name: try_door, seconds: 0.3, face: blocker}
        - use: blocker
        - set: tried_door = none
    kick_door:
      gives: {way_clear: true}
      cost: 3
      check: blocker.is('door') and blocker != kicked_door
      do:
        - set: kicked_door = blocker
        - attack: {target: blocker, damage: "blocker.is('blocked') ? 10 : 100", reach: 2, seconds: 0.9, animation: kick, cause: kick}
        - noise: {radius: 14, name: kick}
        - wait: 0.2
    dive_through_window:
      gives: {way_clear: true}
      cost: 4
      check: blocker.is('window')
      interruptible: false
      do:
        - set: landing = at(blocker) + unit(at(blocker) - at) * 1.3
        - damage: {amount: 1000, who: blocker, cause: dive}
        - noise: {radius: 14, name: glass}
        - animate: {name: dive, seconds: 0.9, to: landing, through: true}
    find_another_way:
      gives: {way_clear: true}
      cost: 6
      do:
        - set: avoided_door = blocker; rash_until = time + 30; tried_door = none; kicked_door = none
        - shun: blocker
