REM it's a remark (
PAUSE Press Enter if you don't mind
SELECT q'[it's (]', nq'!a ' b!' FROM dual;
