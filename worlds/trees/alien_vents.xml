<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Backstage">
  <BehaviorTree ID="Backstage">
    <Interrupt on="job">
      <ReactiveSequence>
        <ScriptCondition code="stage == back or time &lt; gone_until"/>
        <Sequence>
          <ForceSuccess>
            <Fallback>
              <Sequence>
                <EnterVent name="go_up" gait="{time &lt; sated_until ? 'run' : 'walk'}" _skipIf="is(away)"/>
                <IfThenElse>
                  <ScriptCondition code="job.task == ambush and time >= gone_until"/>
                  <SubTree ID="Ambush" over="{job.at}" _description="the director told it to lay an ambush" wait_ms="{15000}"/>
                  <Sequence name="roam">
                    <Script code="next := job.task == roam ? nearest(vent, job.at) : random_near(vent, self, 40)"/>
                    <Crawl vent="{next}"/>
                    <Wait seconds="{random(2, 5)}"/>
                  </Sequence>
                </IfThenElse>
              </Sequence>
              <!-- A level without vents: it keeps its distance on foot. -->
              <Sequence name="slink_off" _description="it is backstage, with no vent to go up" _failureIf="is(away)">
                <GoTo to="{job.task == roam ? job.at : random_point(self, 40)}" within="2" near_enough="true"/>
                <Wait seconds="4"/>
              </Sequence>
            </Fallback>
          </ForceSuccess>
          <Heal amount="150"/>
          <FinishJob/>
          <Wait name="pause" seconds="0.5"/>
        </Sequence>
      </ReactiveSequence>
    </Interrupt>
  </BehaviorTree>

  <!-- It waits over an opening, drooling, and drops only on what it hears pass below. -->
  <BehaviorTree ID="Ambush">
    <Sequence name="ambush">
      <Crawl vent="{nearest(vent, over)}"/>
      <Signal name="drool"/>
      <ReactiveFallback>
        <Sequence name="pounce">
          <ScriptCondition code="trace and distance(trace) &lt; pounce_range"/>
          <Script code="clue = trace.at; clue_name = movement; clue_time = time"/>
        </Sequence>
        <Sleep msec="{wait_ms}"/>
      </ReactiveFallback>
    </Sequence>
  </BehaviorTree>

  <!-- Against a flamethrower, or what it cannot walk to: up one vent and down the nearest. -->
  <BehaviorTree ID="Grudge">
    <Sequence>
      <ScriptCondition code="grudge"/>
      <Sequence name="vent_ambush" _post="grudge = none" _onHalted="grudge = none">
        <EnterVent gait="run" _skipIf="is(away)"/>
        <SubTree ID="Ambush" over="{grudge}" wait_ms="{6000}"/>
        <LeaveVent _onSuccess="trail = grudge; lead = grudge"/>
      </Sequence>
    </Sequence>
  </BehaviorTree>

  <!-- Gets it on to the floor near a goal, by the vents if they are much quicker. -->
  <BehaviorTree ID="Travel">
    <Sequence>
      <Script code="exit := nearest(vent, goal)"/>
      <ForceSuccess _skipIf="is(away) or not exit or not nearest_vent">
        <EnterVent name="short_cut" _description="the vents are the quicker way" _failureIf="reachable(goal) and path_length(goal) &lt; distance(nearest_vent) + distance(exit, goal) + 22"/>
      </ForceSuccess>
      <Fallback _skipIf="not is(away)">
        <LeaveVent name="come_down" vent="{exit}"/>
        <LeaveVent name="come_down"/>
      </Fallback>
    </Sequence>
  </BehaviorTree>
</root>
