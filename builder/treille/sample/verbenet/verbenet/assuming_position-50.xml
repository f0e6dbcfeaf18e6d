<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="assuming_position-50">
  <MEMBERS>
    <MEMBER name="asseoir s'"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Location"><SELRESTRS><SELRESTR Value="+" type="location"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP se V PP" syntax="Agent se V {+loc} Location"/>
      <EXAMPLES><EXAMPLE>Nora s'assoit sur la chaise</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB pronominal="true"/><PREP><SELRESTRS><SELRESTR Value="+loc"/></SELRESTRS></PREP><NP value="Location"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
