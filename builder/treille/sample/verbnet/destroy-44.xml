<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="destroy-44">
  <MEMBERS>
    <MEMBER name="demolish" wn="demolish%2:36:00"/>
    <MEMBER name="destroy" wn="destroy%2:36:00"/>
    <MEMBER name="ruin" wn="ruin%2:35:00"/>
    <MEMBER name="wreck" wn="wreck%2:35:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="int_control"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Patient"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Instrument"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP"/>
      <EXAMPLES><EXAMPLE>The workers demolished the bridge.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>They demolished the wall with a crane.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/><PREP value="with"/><NP value="Instrument"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
