<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="eat-39.1">
  <MEMBERS>
    <MEMBER name="manger"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Patient"><SELRESTRS><SELRESTR Value="+" type="comestible"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP" syntax="Agent V Patient"/>
      <EXAMPLES><EXAMPLE>Nora a mangé le pain</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V" syntax="Agent V"/>
      <EXAMPLES><EXAMPLE>Nora a mangé</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
