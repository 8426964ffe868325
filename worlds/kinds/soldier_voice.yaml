# What soldiers say. A line is chosen when the floor is free, from those whose `when` then holds.
# The squad's leader raises the topics called order_...; the soldier's own brain raises the rest.
abstract: true
blackboard:
  reloading_at: -100  # when he last began to reload
  fled_at: -100       # when he last ran from a grenade
  own_frag_at: -100   # when his own side last threw one
dialogue:
  callsigns: [Abbott, Baker, Cole, Diaz, Ekdal, Farrow, Gage, Holt, Ito, Jansen, Kovac, Lang, Mbeki,
              Novak, Ortiz, Pike, Quinn, Reyes, Sato, Tull, Urban, Voss, Wolfe]
  topics:
    contact:
      when: enemy.visible
      place: at(enemy)
      priority: 7
      lines: ["Contact!", "Hostile in the {zone}!", "There! In the {zone}!", "{to}, contact!"]
    taunt:
      when: enemy.visible
      place: at(enemy)
      again: 15
      lines:
        - "I've got him in the {zone}!"
        - {line: "He's close! He's close!", when: distance(enemy) < 7}
        - {line: "{to}, how are you holding up?", reply: status}
    where_is_he:
      when: enemy and not enemy.visible
      again: 10
      priority: 2
      reply: sighting
      lines: ["{to}, do you see him?", "{to}, where'd he go?", "Got eyes on him, {to}?"]
    sighting:
      place: at(enemy)
      lines:
        - {line: "He's in the {zone}!", when: enemy.visible}
        - {line: "I see him!", when: enemy.visible}
        - {line: "He was in the {zone}.", when: enemy and not enemy.visible}
        - {line: "Negative!", when: not enemy.visible}
        - {line: "No, I've got nothing.", when: not enemy.visible}
    status:
      lines:
        - {line: "I'm good!", when: health_share >= 0.7}
        - {line: "Still in one piece, {to}.", when: health_share >= 0.7}
        - {line: "I'm hit, but I can fight.", when: 0.35 <= health_share < 0.7}
        - {line: "Just a scratch.", when: 0.6 <= health_share < 0.7}
        - {line: "Not good, {to}. Not good.", when: health_share < 0.35}
        - {line: "I'm bleeding out!", when: health_share < 0.35}
    lost_him:
      when: enemy.age >= contact
      place: at(enemy)
      again: 15
      lines:
        - {line: "We've lost him.", when: enemy}
        - {line: "He was in the {zone}. Find him.", when: enemy}
    heard_something:
      when: clue and not enemy
      place: clue
      lines:
        - "What was that?"
        - "Something's in the {zone}."
        - {line: "{to}, did you catch that?", reply: check_it}
    check_it:
      when: enemy.age >= contact
      lines:
        - {line: "Yeah. Go and look.", when: clue or trail}
        - {line: "Not a thing. Check it out.", when: not clue and not trail}
    hit:
      when: hurt.age < 2
      priority: 4
      again: 6
      expires: 1
      lines:
        - "I'm hit!"
        - {line: "Taking fire!", when: suppression > 0}
        - {line: "I'm hit bad!", when: health_share < 0.35}
    man_down:
      priority: 8
      again: 3
      expires: 3
      lines:
        - "{about} is down!"
        - "We lost {about}!"
        - {line: "I'm on my own here! I need backup!", when: squad.size == 1}
    grenade:
      when: grenade
      priority: 10
      again: 4
      expires: 1.5
      lines: ["Grenade!", "Frag! Move!", "Get down!"]
    fire_in_the_hole:
      priority: 9
      expires: 1
      lines: ["Fire in the hole!", "Frag out!", "Flushing him out!"]
    reloading:
      when: enemy.age < contact and hands.busy and ammo_share < 0.6 and last_shot.age > time - reloading_at
      priority: 3
      expires: 1
      lines: ["Reloading!", "Cover me, {to}, I'm changing mags!", {line: "I'm dry!", when: ammo == 0}]
    falling_back:
      when: health_share < 0.35 and speed > 1
      priority: 6
      lines: ["I'm falling back!", "I can't hold here!"]

    order_fire:
      priority: 5
      again: 5
      reply: answer
      lines: ["{to}, covering fire!", "{to}, keep his head down!", "Pin him, {to}!"]
    order_cover:
      priority: 5
      again: 5
      reply: answer
      lines: ["{to}, get to cover!", "Get out of the open, {to}!", "{to}, find some cover!"]
    order_advance:
      priority: 6
      again: 4
      reply: answer
      lines: ["{to}, move up!", "Go, {to}, go!", "{to}, push forward!", "Close on him, {to}!"]
    order_lead:
      priority: 5
      reply: answer
      lines: ["{to}, take point.", "{to}, lead us in."]
    order_rear:
      priority: 4
      reply: answer
      lines: ["{to}, watch our backs.", "You have the rear, {to}."]
    order_sweep:
      priority: 4
      again: 6
      reply: answer
      lines: ["{to}, check that room.", "Your turn, {to}. Go in.", "{to}, sweep it."]
    answer:
      lines:
        - {line: "Roger.", when: order}
        - {line: "Copy that, {to}.", when: order}
        - {line: "On it.", when: order}
        - {line: "Covering!", when: order == fire}
        - {line: "Moving!", when: (order == 'cover' or order == advance) and speed > 1}
        - {line: "Going in.", when: order == sweep}
        - {line: "I can't, I'm pinned!", when: order.refused and in_cover and suppression > 0.4}
        - {line: "No way, there's a grenade!", when: order.refused and grenade}
        - {line: "I'm too badly hit!", when: order.refused and health_share < 0.35}
    # Why a man won't move.
    refusal:
      when: order.refused
      priority: 7
      again: 4
      expires: 5
      lines:
        - {line: "I can't move, he's got me pinned!", when: in_cover and suppression > 0.4}
        - {line: "Too much fire! I'm staying put!", when: in_cover and suppression > 0.4}
        - {line: "Not going there, it's about to blow!", when: "distance(order.at, grenade) < 5"}
        - {line: "Negative, grenade!", when: grenade}
        - {line: "Couldn't make it, he threw a frag!", when: not grenade and time - fled_at < 6 and time - own_frag_at > 12}
        - {line: "Couldn't make it, there was a frag!", when: not grenade and time - fled_at < 6}
    room_clear:
      when: enemy.age >= contact
      again: 4
      lines: ["Clear.", "This part of the {zone} is clear.", "Nothing here.", "No sign of him here, {to}."]
    all_clear:
      when: enemy.age >= contact
      again: 20
      expires: 4
      lines: ["No sign of him. Back to your posts.", "We can't find him. Stay sharp."]
