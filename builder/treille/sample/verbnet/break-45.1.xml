<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="break-45.1">
  <MEMBERS>
    <MEMBER name="break" wn="break%2:30:00"/>
    <MEMBER name="crack" wn="crack%2:30:01"/>
    <MEMBER name="rip" wn="rip%2:35:00"/>
    <MEMBER name="shatter" wn="shatter%2:30:00"/>
    <MEMBER name="smash" wn="smash%2:30:00"/>
    <MEMBER name="split" wn="split%2:35:00"/>
    <MEMBER name="tear" wn="tear%2:35:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="int_control"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Patient"><SELRESTRS><SELRESTR Value="+" type="solid"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Instrument"><SELRESTRS><SELRESTR Value="+" type="solid"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Result"/>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP"/>
      <EXAMPLES><EXAMPLE>Nora broke a bowl.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/></SYNTAX>
      <SEMANTICS>
        <PRED value="cause"><ARGS><ARG type="ThemRole" value="Agent"/><ARG type="Event" value="E"/></ARGS></PRED>
        <PRED value="harmed"><ARGS><ARG type="Event" value="result(E)"/><ARG type="ThemRole" value="Patient"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>Nora broke the ice with a spade.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/><PREP value="with"/><NP value="Instrument"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V"/>
      <EXAMPLES><EXAMPLE>The bowl broke.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Patient"/><VERB/></SYNTAX>
      <SEMANTICS>
        <PRED value="harmed"><ARGS><ARG type="Event" value="result(E)"/><ARG type="ThemRole" value="Patient"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
  </FRAMES>
</VNCLASS>
