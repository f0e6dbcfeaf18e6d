<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="run-51.3.2">
  <MEMBERS>
    <MEMBER name="courir"/>
    <MEMBER name="marcher"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Location"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Result"/>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V" syntax="Theme V"/>
      <EXAMPLES><EXAMPLE>L'enfant court</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V PP" syntax="Theme V {+loc} Location"/>
      <EXAMPLES><EXAMPLE>L'enfant court sur le pont</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/><PREP><SELRESTRS><SELRESTR Value="+loc"/></SELRESTRS></PREP><NP value="Location"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
