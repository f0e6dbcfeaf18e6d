<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="spray-9.7">
  <MEMBERS>
    <MEMBER name="load" wn="load%2:35:01"/>
    <MEMBER name="spray" wn="spray%2:35:01"/>
    <MEMBER name="sprinkle" wn="sprinkle%2:35:01"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"/>
    <THEMROLE type="Destination"><SELRESTRS><SELRESTR Value="+" type="location"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>Nora loaded sacks onto the van.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP><SELRESTRS><SELRESTR Value="+" type="loc"/></SELRESTRS></PREP><NP value="Destination"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>Nora loaded the van with sacks.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Destination"/><PREP value="with"/><NP value="Theme"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
