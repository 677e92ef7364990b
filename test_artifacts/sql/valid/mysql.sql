# it's MySQL (
INSERT INTO `odd (name` VALUES ('it\'s', "a \" ]");
DELIMITER $$
CREATE PROCEDURE p() BEGIN SELECT 1; END $$
