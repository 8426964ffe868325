<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Alien">
  <include path="alien_fight.xml"/>
  <include path="alien_search.xml"/>
  <include path="alien_vents.xml"/>

  <!-- The most urgent branch comes first, and takes over from any below it. -->
  <BehaviorTree ID="Alien">
    <Interrupt on="hurt" if="hurt.cause == fire and time - burnt_time > 3"
               code="burnt = true; burnt_time = time; burner = hurt.by; burns += 1">
      <ReactiveSequence>
        <SubTree ID="Notice"/>
        <ReactiveFallback>
          <SubTree ID="Burnt" _description="it has been burnt"/>
          <SubTree ID="Wounded" _description="it is wounded and under fire"/>
          <SubTree ID="Grudge" _description="it means to drop on its victim from a vent"/>
          <SubTree ID="DragOut" _description="it knows where someone is hiding"/>
          <SubTree ID="Hunt" _description="it senses a victim"/>
          <SubTree ID="Startle" _description="it has noticed something new"/>
          <SubTree ID="Investigate" _description="it has a clue to follow"/>
          <SubTree ID="Regain" _description="it has lost its victim"/>
          <SubTree ID="Lurk" _description="it has heard breathing in a hiding place"/>
          <SubTree ID="FollowBreath" _description="it has heard breathing round a corner"/>
          <SubTree ID="Backstage" _description="it is backstage, or lying low"/>
          <SubTree ID="FrontStage" _description="it has somewhere to search"/>
        </ReactiveFallback>
      </ReactiveSequence>
    </Interrupt>
  </BehaviorTree>

  <!-- Turns what it has just sensed into notes that the other branches act on. -->
  <BehaviorTree ID="Notice">
    <ForceSuccess>
      <Sequence>
        <!-- It takes one at a time and leaves, which gives the others a chance. -->
        <Sequence name="mark_kill" _skipIf="not quarry or (known(quarry) and not quarry.is('dead')) or time - strike_time > 1">
          <Withdraw _skipIf="quarry.is('prey')" _onSuccess="gone_until = time + 12; sated_until = time + 8"/>
          <Script code="quarry = none; trail = none; clue = none; exposed = none; stand_offs = 0"/>
        </Sequence>
        <Script name="mark_victim" _skipIf="not victim or time &lt; sated_until"
                code="hunted = victim; hunted_time = time; trail = victim.at; lead = predict(victim, 2); clue = none; startled = false"/>
        <!-- One that it has just had, and no longer knows of, has died in front of it. -->
        <Script name="drop_trail" _skipIf="not is(away) and (not hunted or known(hunted) or time - hunted_time > 1)" code="trail = none"/>
        <Script name="mark_hider" _skipIf="not hider or is(away) or time &lt; gone_until"
                code="exposed = nearest(hiding_place, hider)"/>
        <!-- Breathing that is heard round a corner seems to come from the corner. -->
        <IfThenElse name="mark_breath" _skipIf="noise.name != breath or noise.age > 0.3 or is(away) or time &lt; gone_until">
          <ScriptCondition code="distance(noise.at, nearest(hiding_place, noise.at)) &lt; 0.5"/>
          <Script code="den = nearest(hiding_place, noise.at); den_time = time"/>
          <Script code="echo = noise.at; echo_time = time"/>
        </IfThenElse>
        <Fallback _skipIf="victim">
          <Sequence name="mark_noise">
            <ScriptCondition code="noise.age &lt; 0.3 and noise.name != breath and noise.level >= 0.1"/>
            <ScriptCondition code="not noise.by.is('android') and not noise.by.is('alien')"/>
            <ScriptCondition code="time >= gone_until and (noise.radius >= loud or (stage == front and not is(away)))"/>
            <SubTree ID="TakeClue" place="{noise.at}" what="{noise.name}"/>
          </Sequence>
          <Sequence name="mark_trace">
            <ScriptCondition code="trace and not is(away) and time >= gone_until"/>
            <SubTree ID="TakeClue" place="{trace.at}" what="movement"/>
          </Sequence>
        </Fallback>
      </Sequence>
    </ForceSuccess>
  </BehaviorTree>

  <!-- It stays with the clue that it has, unless the new one is somewhere else. -->
  <BehaviorTree ID="TakeClue">
    <Script _skipIf="clue and (distance(clue, place) &lt; 4 or time - clue_time &lt; 2.5)"
            code="clue = place; clue_name = what; clue_time = time; startled = not trail"/>
  </BehaviorTree>
</root>
