<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="escape-51.1">
  <MEMBERS>
    <MEMBER name="arrive" wn="arrive%2:38:00"/>
    <MEMBER name="come" wn="come%2:38:00"/>
    <MEMBER name="depart" wn="depart%2:38:04"/>
    <MEMBER name="fall" wn="fall%2:38:03"/>
    <MEMBER name="go" wn="go%2:38:00"/>
    <MEMBER name="leave" wn="leave%2:38:01"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Initial_Location"/>
    <THEMROLE type="Destination"/>
    <THEMROLE type="Trajectory"/>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V"/>
      <EXAMPLES><EXAMPLE>The bus arrived.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V PP"/>
      <EXAMPLES><EXAMPLE>The bus came from the coast.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/><PREP value="from"/><NP value="Initial_Location"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V PP"/>
      <EXAMPLES><EXAMPLE>The bus went to the coast.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/><PREP value="to"/><NP value="Destination"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
