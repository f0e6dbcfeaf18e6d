<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="assuming_position-50">
  <MEMBERS>
    <MEMBER name="kneel" wn="kneel%2:35:00"/>
    <MEMBER name="sit" wn="sit%2:38:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Location"><SELRESTRS><SELRESTR Value="+" type="location"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V"/>
      <EXAMPLES><EXAMPLE>Nora knelt.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V PP"/>
      <EXAMPLES><EXAMPLE>Nora sat on the chair.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><PREP><SELRESTRS><SELRESTR Value="+" type="loc"/></SELRESTRS></PREP><NP value="Location"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
