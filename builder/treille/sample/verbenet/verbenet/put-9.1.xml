<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="put-9.1">
  <MEMBERS>
    <MEMBER name="mettre"/>
    <MEMBER name="poser"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Destination"><SELRESTRS><SELRESTR Value="+" type="location"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP" syntax="Agent V Theme {+loc} Destination"/>
      <EXAMPLES><EXAMPLE>Nora a posé le bol sur la table</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP><SELRESTRS><SELRESTR Value="+loc"/></SELRESTRS></PREP><NP value="Destination"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
