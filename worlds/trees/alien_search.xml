<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="FrontStage">
  <!-- A new job starts this branch afresh. With no director it picks places for itself. -->
  <BehaviorTree ID="FrontStage">
    <Interrupt on="job">
      <Sequence>
        <Script code="goal := job.at ? job.at : random_point(self, 40)"/>
        <ForceSuccess>
          <Sequence>
            <SubTree ID="Travel" goal="{goal}"/>
            <Switch2 variable="{job.task}" case_1="sweep" case_2="investigate">
              <Repeat name="sweep" _description="the director sent it to sweep this area" num_cycles="2">
                <SubTree ID="Search" name="sweep" around="{goal}" ground="{job.area}" pace="walk"/>
              </Repeat>
              <Repeat name="comb" _description="the director sent it to investigate this area" num_cycles="3">
                <SubTree ID="Search" name="comb" around="{goal}" ground="{job.area}" pace="{job.priority >= 3 and distance(goal) &lt; 6 ? 'sneak' : 'walk'}"/>
              </Repeat>
              <Repeat name="prowl" _description="it has no area to search, so it picks its own" num_cycles="2">
                <SubTree ID="Search" name="prowl" around="{goal}" ground="{-1}" pace="walk"/>
              </Repeat>
            </Switch2>
          </Sequence>
        </ForceSuccess>
        <FinishJob/>
        <Wait name="pause" seconds="0.5"/>
      </Sequence>
    </Interrupt>
  </BehaviorTree>

  <!-- One point of interest. Sometimes it then doubles back to the one before. -->
  <BehaviorTree ID="Search">
    <Sequence>
      <ChooseInterest around="{around}" radius="7" area="{ground}"/>
      <GoTo to="{interest.at}" gait="{pace}" within="0.6" near_enough="true"/>
      <RandomSelector weights="3; 3; 1.3; 2">
        <LookAround seconds="{random(1, 2.5)}"/>
        <Animate name="inspect" seconds="{random(1, 2)}" face="{interest.look}"/>
        <GoTo name="double_back" _description="something may have moved behind it" to="{interest.previous}" within="1" _failureIf="distance(interest.previous) > 12"/>
        <Gate branch="lockers">
          <SubTree ID="TryLocker"/>
        </Gate>
      </RandomSelector>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="TryLocker">
    <Sequence>
      <ScriptCondition code="suspect := random_near(hiding_place, self, 4); suspect and clear(suspect)"/>
      <ForceSuccess>
        <Flush name="open_locker" _description="it has learnt that people hide in these" place="{suspect}" seconds="1.5"/>
      </ForceSuccess>
    </Sequence>
  </BehaviorTree>

  <!-- It stops and turns to a new clue, which also drops the one that it was following. -->
  <BehaviorTree ID="Startle">
    <Sequence>
      <ScriptCondition code="startled"/>
      <Script code="startled = false"/>
      <Animate name="listen" seconds="0.5" face="{clue}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Investigate">
    <Sequence>
      <ScriptCondition code="clue"/>
      <Sequence _post="clue = none; trail = none">
        <LeaveVent name="come_down" vent="{nearest(vent, clue)}" _skipIf="not is(away)"/>
        <Fallback>
          <!-- It has learnt that whoever throws these is somewhere else. -->
          <Gate branch="noisemakers" _failureIf="clue_name != noisemaker">
            <Repeat name="seek_thrower" _description="it has learnt that a noisemaker's thrower is elsewhere" num_cycles="3">
              <Sequence>
                <ChooseInterest around="{clue}" radius="14"/>
                <GoTo to="{interest.at}" gait="run" within="1" near_enough="true" _skipIf="distance(interest.at, clue) &lt; 3"/>
                <LookAround seconds="1"/>
              </Sequence>
            </Repeat>
          </Gate>
          <Sequence>
            <IfThenElse>
              <ScriptCondition code="trail or path_length(clue) > far"/>
              <GoTo name="run_to_noise" _description="its clue is far off, or a victim is near it" to="{clue}" gait="run" within="2.5" near_enough="true"/>
              <GoTo name="stalk" _description="its clue is near" to="{clue}" gait="sneak" within="1.5" near_enough="true"/>
            </IfThenElse>
            <LookAround seconds="2"/>
            <SubTree ID="Search" around="{clue}" ground="{-1}" pace="walk"/>
          </Sequence>
        </Fallback>
      </Sequence>
    </Sequence>
  </BehaviorTree>

  <!-- A victim who has broken contact must be found again, from where it last sensed them. -->
  <BehaviorTree ID="Regain">
    <Sequence>
      <ScriptCondition code="trail and not is(away)"/>
      <Sequence _post="trail = none; stand_offs = 0">
        <GoTo name="follow_trail" to="{trail}" gait="run" within="1" near_enough="true"/>
        <GoTo name="follow_lead" to="{lead}" within="1" near_enough="true" _skipIf="not straight(lead)"/>
        <LookAround seconds="1.5"/>
        <Repeat num_cycles="2">
          <SubTree ID="Search" around="{trail}" ground="{-1}" pace="walk"/>
        </Repeat>
      </Sequence>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="DragOut">
    <Sequence>
      <ScriptCondition code="exposed and not is(away)"/>
      <Flush name="drag_out" place="{exposed}" gait="run" seconds="0.8" animation="tear_open"
             _post="exposed = none; den_time = -100"/>
      <Sleep msec="30"/>
      <Script code="quarry = nearest(enemy); strike_time = time"/>
      <Attack name="strike" target="{quarry}" damage="200" reach="1.2" seconds="0.5" animation="strike" cause="mauled"/>
    </Sequence>
  </BehaviorTree>

  <!-- Breathing draws it to a hiding place, closer and closer. Then it stops and listens. -->
  <BehaviorTree ID="Lurk">
    <Sequence>
      <ScriptCondition code="den and time - den_time &lt; 2 and not is(away)"/>
      <Script code="ring := 5.5"/>
      <Repeat num_cycles="3">
        <SubTree ID="Pace" ring="{ring}" _post="ring -= 1.6"/>
      </Repeat>
      <GoTo name="creep_up" to="{den}" gait="sneak" within="0.6" _onFailure="gone_until = time + 10; den_time = -100"/>
      <Script code="sniffs = den == sniffed ? sniffs : 0; sniffed = den"/>
      <Signal name="sniff" value="{sniff_seconds + 1.5 * sniffs}"/>
      <Send name="sniff" range="2.5" at="{den.at}" value="{sniff_seconds + 1.5 * sniffs}"/>
      <Animate name="sniff" seconds="{sniff_grace}" face="{den}"/>
      <IfThenElse>
        <ReactiveSequence>
          <ScriptCondition code="time - den_time > 0.15"/>
          <Animate name="listen_close" seconds="{sniff_seconds + 1.5 * sniffs}" face="{den}"/>
        </ReactiveSequence>
        <Sequence name="lose_interest">
          <Script code="sniffs += 1; gone_until = time + lie_low; den_time = -100"/>
          <Withdraw/>
        </Sequence>
        <Script name="found_out" code="exposed = den"/>
      </IfThenElse>
    </Sequence>
  </BehaviorTree>

  <!-- From the corner it can tell where the breathing really is, and Lurk takes over. -->
  <BehaviorTree ID="FollowBreath">
    <Sequence>
      <ScriptCondition code="echo and time - echo_time &lt; 2 and time >= gone_until and not is(away)"/>
      <Sequence _post="echo = none">
        <GoTo name="follow_breath" to="{echo}" within="0.8" near_enough="true"/>
        <Animate name="listen" seconds="1"/>
      </Sequence>
    </Sequence>
  </BehaviorTree>

  <!-- Up to a distance, then to one side and back past the other. -->
  <BehaviorTree ID="Pace">
    <ForceSuccess>
      <Sequence name="pace">
        <ReactiveFallback>
          <ScriptCondition code="distance(den) &lt; ring and clear(den)"/>
          <GoTo to="{den}" within="0.8"/>
        </ReactiveFallback>
        <Script code="out := unit(at - den.at) * ring; side := 35"/>
        <Repeat num_cycles="2">
          <Sequence>
            <Script code="side = -side; spot := den.at + rotate(out, side)"/>
            <GoTo to="{spot}" gait="{ring > 4 ? 'walk' : 'sneak'}" within="0.5" near_enough="true" _skipIf="path_length(spot) > 2 * ring"/>
            <Wait seconds="0.6"/>
          </Sequence>
        </Repeat>
      </Sequence>
    </ForceSuccess>
  </BehaviorTree>
</root>
