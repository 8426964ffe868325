# A guard walks his route, or about his post if he has none. He stops at a glimpse or a sound and
# goes to look, raises the alert at an intruder or a body, searches when he has lost the trail, and
# returns. Against a gunman the guards gather out of sight, throw stun grenades and rush together.
# docs/guard-tutorial.md builds a simpler one step by step.
extends: [human, wary, guard_stun, guard_voice]
faction: soldiers
tags: [found]                # on a body that some guard has examined
body: {corpse: 300}

params:
  beat: 4                    # without a route, how far he strays from his post
  alert_range: 30
  search_radius: 7
  search_seconds: 20
  blow: 25
  overdue: 35                # seconds that he gives a friend who has gone to look at something

blackboard:
  spot: {type: point}        # where to look next
  left_off: {type: point}    # where he left his round
  goal: {type: point}        # where he is on his way to look
  corpse: {type: agent}      # the body that he is examining
  hunted: {type: agent}      # the intruder that this alarm is about
  sought: {type: agent}      # the same, while he searches
  checked: {type: agent}     # the last open door that he looked into
  awaited: {type: point}     # where that friend went
  awaited_at: 0
  reeled_at: -100
  won_at: -100               # the last shots of a fight are no new alarm

memory: {seconds: 45}
search: {for: sought, speed: 3}

senses:
  eyes:
    type: sight
    notices: [enemy, dead, changed]
    cones:
      - {name: ahead, angle: 70, range: 20, gain: 1.2, follows_look: true}
      - {name: sides, angle: 170, range: 8, gain: 0.6}
      - {name: close, angle: 200, range: 2, gain: 4}
  ears: {type: hearing, notices: [enemy]}

targets:
  intruder: {when: it.is(enemy) and it.seen, score: -it.distance}
  glimpse: {when: it.is(enemy) and it.suspicious, score: it.signal}
  body: {dead: true, when: it.is(friend) and it.seen and not it.is(found), score: -it.distance}
  felled: {dead: true, when: it == hunted}
  oddity: {when: it.is(changed) and it.seen and it != checked, score: -it.distance}

machines:
  duty:
    on_message:
      going_to_look: {if: not awaited, set: awaited = message.at; awaited_at = time}
      all_well: {set: awaited = none}
      alert: {set: awaited = none}
    transitions:
      taken_down:
        message: hurt
        when: hurt.from and not hurt.by.is(friend) and hurt.from.distance < 2 and bearing(hurt.from) > 110
        except: [alarmed, stagger]
        reason: struck from behind, unawares
      stagger:
        message: hurt
        when: time - reeled_at > 5 and time > rush_until and not hurt.by.is(friend)
        except: [take_cover, flush]
        reason: hit
      raise_alert:
        from: [calm, wary]
        when: intruder
        reason: saw an intruder
      respond:
        from: [calm, wary, search]
        message: alert
        when: message.at
        do: {set: spot = message.at}
        reason: another guard raised the alert
      overdue:
        to: respond
        from: calm
        when: awaited and time - awaited_at > overdue
        do:
          - set: spot = awaited; awaited = none
          - speak: overdue
          - send: {name: alert, range: alert_range, audience: friend, at: spot}
        reason: a friend went to look, and has not reported back
      take_cover:
        from: [calm, wary, chase, respond, search]
        when: thwarted
        reason: cannot get at the intruder, or not alone
      gunfire:
        to: respond
        from: [calm, wary]
        when: noise.age < 0.3 and noise.gunfire and time - won_at > 3
        do: [{set: spot = noise.at}, {speak: gunfire}]
        reason: heard a shot
      examine:
        from: [calm, suspicious, investigate]
        when: body
        reason: saw a body

    states:
      calm:
        transitions:
          glimpsed: {to: suspicious, when: glimpse, do: {set: spot = glimpse}, reason: noticed someone}
          heard:
            to: suspicious
            when: &heard noise.age < 0.3 and noise.level > 0.3 and not noise.by.is(friend) and time - won_at > 3
            do: {set: spot = noise.at}
            reason: heard something
          odd:
            to: suspicious
            when: oddity
            do: {set: spot = oddity; checked = oddity}
            reason: something is not as it was
        states:
          patrol:
            execute:
              - if: has_route
                then: follow_route
                else:
                  - {wander: beat, optional: true}
                  - look_around: 3
            repeat: true
            exit: {set: left_off = at}
          return:
            execute: {go_to: "has_route ? left_off : home"}
            transitions:
              patrol: {when: done, reason: back on his round}

      wary:
        repeat: true
        execute:
          - {if: *heard, set: spot = noise.at}
          - {if: glimpse and glimpse.age < 0.5, set: spot = glimpse}
        states:
          suspicious:
            enter: {speak: suspicious}
            execute: [{face: spot}, {wait: 1.5}]
            transitions:
              investigate: {when: done, reason: wants a closer look}
          investigate:
            enter:
              - set: goal = spot; awaited = none
              - send: {name: going_to_look, range: alert_range, audience: friend, at: spot}
            execute:
              - {go_to: {to: goal, within: 1, near_enough: true}, optional: true}
              - look_around: {seconds: 4, angle: 300}
            transitions:
              investigate: {when: "distance(goal, spot) > 2", reason: noticed something more}
              return: {when: done, do: [{speak: all_well}, {send: {name: all_well, range: 1000, audience: friend}}], reason: found nothing}
          examine:
            enter: {set: corpse = body}
            execute:
              - {go_to: {to: corpse, within: 1.2, gait: run, near_enough: true}, optional: true}
              - animate: {name: kneel, seconds: 1.5, face: corpse}
              - set: "spot = corpse.at ? corpse.at : at"
              - {tag: {tag: found, who: corpse}, optional: true}
              - {if: time - won_at < 40, change_to: return, reason: the killer is dead}
              - speak: man_down
              - send: {name: alert, range: alert_range, audience: friend, at: spot}
            transitions:
              search: {when: done, reason: found a body}

      alarmed:
        params: {sense_scale: sense_scale * 1.5}
        repeat: true
        execute:
          - {if: intruder or threat, set: "hunted = intruder ? intruder : threat"}
          - {if: intruder.age < 0.5, set: spot = intruder}
          - {if: body and hunted, tag: {tag: found, who: body}}    # no cause for a second alarm
        exit: {set: hunted = none}
        transitions:
          return:
            when: felled and not intruder
            do: [{speak: won}, {set: won_at = time; thwarted = false; nest = none}]
            reason: the intruder is dead
          chase:
            from: [respond, search]
            when: intruder and intruder.visible
            do: {send: {name: alert, range: alert_range, audience: friend, about: intruder, at: intruder}}
            reason: found the intruder
        states:
          raise_alert:
            enter: [{set: spot = intruder}, {speak: intruder}]
            execute:
              - animate: {name: point, seconds: 0.6, face: spot}
              - send: {name: alert, range: alert_range, audience: friend, about: intruder, at: spot}
            transitions:
              chase: {when: done, reason: the alert is raised}
          chase:
            repeat: true
            execute:
              - go_to: {to: intruder, gait: run, within: 0.6, near_enough: true}
                until: intruder.speed < 1 and gap_to(intruder) < 1.8 and straight(intruder)   # he can lunge from here
              - attack: {target: intruder, damage: blow, cause: baton}
            transitions:
              respond: {when: not intruder or intruder.age > 1, reason: lost sight of the intruder}
          respond:
            execute: {go_to: {to: spot, within: 1.5, gait: run, near_enough: true}}
            transitions:
              search: {when: done, reason: nobody is at the place}
          search:
            enter: {set: sought = hunted}
            exit: {set: sought = none}
            execute:
              - look_around: {seconds: 2, angle: 240}
              - {if: known(sought), search: walk, optional: true}
              - {wander: {radius: search_radius, around: spot}, optional: true}
            repeat: true
            transitions:
              respond:
                when: glimpse and glimpse.age < 0.5 and distance(glimpse, spot) > 2
                do: {set: spot = glimpse}
                reason: picked up the trail
              return:
                when: time_in_state > search_seconds
                do: [{speak: gave_up}, {forget: hunted}]
                reason: gave up the search
          take_cover:
            enter:
              - speak: take_cover
              - send: {name: alert, range: 2 * alert_range, audience: friend, about: intruder, at: nest}
            repeat: true
            execute:
              - if: best(shelter)
                then: {go_to: {to: held(shelter), gait: run, within: 0.3}, optional: true, until: "clear(held(shelter), nest)"}
                else: {if: time - shot_at < vigil, then: {flee: {from: nest, distance: 35}, optional: true}}
              - wait: {seconds: 0.7, face: nest}
            exit: {leave_spot: shelter}
            transitions:
              respond: &unthwarted
                when: not thwarted
                do: [{set: "spot = nest ? nest : spot"}, {speak: rush}]
                reason: there is a way to him now
              flush: {when: time_in_state > 1 and has_token(stun) and not throw_spot(mark) and best(pitch), reason: it is his turn to throw}
          flush:
            execute: [{go_to: {to: held(pitch), gait: run}}, {wait: {seconds: 0.8, face: nest}}]
            transitions:
              respond: *unthwarted
              take_cover: {when: done or not has_token(stun), do: {give_token: stun}, reason: his turn is over}

      stagger:
        enter:               # he cries out at once, or a run of blows would keep him silent
          - set: "spot = hurt.from ? hurt.from : at; reeled_at = time"
          - send: {name: alert, range: alert_range, audience: friend, about: hurt.by, at: spot}
        execute: [{animate: {name: stagger, seconds: 0.6}}, {face: spot}]
        transitions:
          respond: {when: done, reason: goes for whoever hit him}

      taken_down:
        enter: {die: takedown}
