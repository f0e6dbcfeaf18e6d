<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="wipe_manner-10.4.1">
  <MEMBERS>
    <MEMBER name="laver"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="int_control"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Source"><SELRESTRS><SELRESTR Value="+" type="location"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP" syntax="Agent V Source"/>
      <EXAMPLES><EXAMPLE>Nora a lavé la table</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Source"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
