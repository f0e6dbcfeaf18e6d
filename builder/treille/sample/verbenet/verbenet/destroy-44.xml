<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="destroy-44">
  <MEMBERS>
    <MEMBER name="détruire"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="int_control"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Patient"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Instrument"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP" syntax="Agent V Patient"/>
      <EXAMPLES><EXAMPLE>Les ouvriers ont détruit le pont</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
