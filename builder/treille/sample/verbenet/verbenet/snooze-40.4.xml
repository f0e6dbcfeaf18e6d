<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="snooze-40.4">
  <MEMBERS>
    <MEMBER name="dormir"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"/>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V" syntax="Agent V"/>
      <EXAMPLES><EXAMPLE>L'enfant dort</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
