SELECT [Owner's Name], [Size (cm], [a]]b]
FROM [dbo].[Items]
WHERE id IN (SELECT id FROM #picked) AND dir = N'D:\data\';
