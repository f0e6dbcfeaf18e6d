<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="snooze-40.4">
  <MEMBERS>
    <MEMBER name="doze" wn="doze%2:29:00"/>
    <MEMBER name="sleep" wn="sleep%2:29:00"/>
    <MEMBER name="slumber" wn="slumber%2:29:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"/>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V"/>
      <EXAMPLES><EXAMPLE>The child slept.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
